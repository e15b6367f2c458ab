#include "amdgpu/checks/machine.hpp"

namespace amdgpu {
namespace {

TEST(Emulator, OnlyActiveLanesWriteAndCompare) {
  const Machine machine;
  machine.number_lanes("v1");
  machine.run({"v_cmp_lt_u32_e32 vcc, 61, v1", "s_and_saveexec_b64 s[0:1], vcc",
               "v_mov_b32_e32 v2, 7", "v_readfirstlane_b32 s2, v1", "v_cmp_eq_u32_e64 s[4:5], 0, 0",
               "s_cbranch_execnz 65534"});
  EXPECT_EQ(machine.scalar_pair(0), ~U64{0});
  EXPECT_EQ(machine.wave->scalar[2], 62);
  EXPECT_EQ(machine.scalar_pair(4), U64{3} << 62);
  EXPECT_EQ(machine.wave->vector[2][61], 0);
  EXPECT_EQ(machine.wave->vector[2][62], 7);
  EXPECT_EQ(machine.wave->pc, U64{0} - 8);
}

TEST(Emulator, AWaveOf32HasOneWordInAMaskAndKeepsHighHalves) {
  const Machine machine(32);
  machine.number_lanes("v1");
  machine.set(2, 0x5555'0000'5555'0000);
  machine.run({"v_cmp_gt_u32_e64 s2, 2, v1", "v_add_nc_u16 v2, 1, 2", "v_cmpx_eq_u32_e32 5, v1"});
  EXPECT_EQ(machine.scalar_pair(2), 0x5555'0000'0000'0003);
  EXPECT_EQ(machine.wave->vector[2][0], 0x5555'0003);
  EXPECT_EQ(machine.wave->active(), 32);
}

TEST(Emulator, BothHalvesOfADualInstructionReadFirst) {
  const Machine machine(32);
  machine.set(0, 1 | U64{2} << 32);
  machine.run({"v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v1, v0"});
  EXPECT_EQ(machine.pair(0), 2 | U64{1} << 32);
}

TEST(Emulator, ValuesMoveBetweenLanes) {
  const Machine machine;
  machine.number_lanes("v1");
  machine.set(4, ~U64{0});
  machine.run({"v_lshlrev_b32_e32 v2, 2, v1", "ds_bpermute_b32 v3, v2, v1 offset:8",
               "v_mov_b32_dpp v4, v1 row_shr:2 row_mask:0x7 bank_mask:0xf",
               "v_add_u32_dpp v5, v1, v1 row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1",
               "v_mov_b32_dpp v7, v1 wave_shl:1 row_mask:0xf bank_mask:0xf bound_ctrl:1",
               "v_mov_b32_dpp v8, v1 row_mirror row_mask:0xf bank_mask:0xf",
               "v_writelane_b32 v6, 9, 40", "v_readlane_b32 s0, v6, 40"});
  const auto& vector = machine.wave->vector;
  EXPECT_THAT((std::array{vector[3][0], vector[3][63]}), testing::ElementsAre(2, 1));
  EXPECT_THAT((std::array{vector[4][17], vector[4][18], vector[4][50]}),
              testing::ElementsAre(~0U, 16, ~0U));
  EXPECT_THAT((std::array{vector[5][16], vector[5][17]}), testing::ElementsAre(16, 33));
  EXPECT_THAT((std::array{vector[7][15], vector[7][63], vector[8][17]}),
              testing::ElementsAre(16, 0, 30));
  EXPECT_EQ(machine.wave->scalar[0], 9);
}

}  // namespace
}  // namespace amdgpu
