#include "amdgpu/checks/machine.hpp"

namespace amdgpu {
namespace {

TEST(Emulator, LoadsAndStoresOfEachWidth) {
  Machine machine;
  const U64 array = machine.global.allocate(16, true);
  machine.set(0, array);
  machine.set(2, 0x1122'3344'8899'aabb);
  machine.run({"global_store_dwordx2 v[0:1], v[2:3], off offset:8",
               "global_load_sbyte v4, v9, s[0:1] offset:8", "flat_load_u16 v5, v[0:1] offset:10",
               "global_load_short_d16_hi v3, v[0:1], off offset:8",
               "s_load_dwordx2 s[4:5], s[0:1], 0x8", "scratch_store_b32 off, v2, off offset:4",
               "buffer_load_dword v6, off, s[0:3], 0 offset:4", "global_load_b32 v7, v[0:1], off"});
  EXPECT_EQ(machine.pair(4), 0x0000'8899'ffff'ffbb);
  EXPECT_EQ(machine.wave->vector[3][0], 0xaabb'3344);
  EXPECT_EQ(machine.scalar_pair(4), 0x1122'3344'8899'aabb);
  EXPECT_EQ(machine.pair(6), 0xffff'ffff'8899'aabb);

  machine.expect_fault("global_load_dwordx2 v[4:5], v[0:1], off offset:12",
                       "outside every allocation");
  machine.expect_fault("s_load_dwordx4 s[4:7], s[0:1], 0x4", "outside every allocation");
  machine.expect_fault("scratch_load_b32 v4, off, off offset:16", "private memory");
  machine.expect_fault("ds_read_b64 v[4:5], v9 offset:1020", "team's scratch");
  machine.expect_fault("global_atomic_add v[0:1], v2, off offset:2", "not aligned");
  machine.global.release(array);
  machine.expect_fault("global_store_dword v[0:1], v2, off", "outside every allocation");
}

TEST(Emulator, APairOfLocalAccessesCountsItsOffsetsInItems) {
  const Machine machine;
  machine.set(2, 5 | U64{6} << 32);
  machine.run({"ds_write2st64_b32 v9, v2, v3 offset0:1 offset1:2",
               "ds_read2_b32 v[4:5], v9 offset0:128 offset1:64"});
  EXPECT_EQ(machine.pair(4), 6 | U64{5} << 32);
}

TEST(Emulator, AtomicsTakeTheLanesInTurn) {
  Machine machine;
  const U64 array = machine.global.allocate(16, true);
  machine.set(0, array);
  machine.set(2, to_bits(0.5));
  machine.set(4, 7 | U64{~0U} << 32);
  machine.run({"global_atomic_cmpswap v6, v[0:1], v[4:5], off offset:8 glc",
               "global_atomic_smin v[0:1], v4, off offset:12",
               "global_store_dwordx2 v[0:1], v[10:11], off",
               "global_atomic_add_f64 v[8:9], v[0:1], v[2:3], off glc",
               "s_load_dwordx4 s[4:7], s[0:1], 0x0"});
  EXPECT_THAT((std::array{machine.wave->vector[6][0], machine.wave->vector[6][1]}),
              testing::ElementsAre(~0U, 7));
  EXPECT_EQ(machine.pair(8, 63), to_bits(31.5));
  EXPECT_EQ(machine.scalar_pair(4), to_bits(32.0));
  EXPECT_EQ(machine.scalar_pair(6), 7 | U64{~0U} << 32);
  machine.global.release(array);
}

TEST(Emulator, WavesRaceInTeamScratchUnlessABarrierPartsThemOrTheyAgree) {
  Machine machine;
  machine.set(2, 5 | U64{6} << 32);
  machine.run({"ds_write_b32 v9, v2", "ds_read_b32 v4, v9 offset:4"});
  machine.wave->number = 1;
  machine.expect_fault("ds_read_b32 v4, v9", "race");
  machine.expect_fault("ds_write_b32 v9, v3", "race");
  machine.expect_fault("ds_write_b32 v9, v3 offset:4", "race");
  machine.run({"ds_write_b32 v9, v2", "ds_read_b32 v4, v9"});
  machine.local.pass_barrier();
  machine.run({"ds_write_b32 v9, v3", "ds_read_b32 v4, v9"});
  EXPECT_EQ(machine.wave->vector[4][0], 6);
}

}  // namespace
}  // namespace amdgpu
