// The expected values follow the definitions in AMD's instruction set manuals for CDNA and RDNA.

#include <random>

#include "amdgpu/checks/machine.hpp"

namespace amdgpu {
namespace {

/// The sources are registers 2, 4 and 6, and the result is in register 0, which starts at zero.
struct Row {
  const char* line;
  std::array<U64, 3> sources;
  U64 result;
  bool condition = false;  ///< SCC, or VCC in lane 0.
};

void expect_rows(std::initializer_list<Row> rows) {
  for (const Row& row : rows) {
    const Machine machine;
    for (int k = 0; k < 3; ++k) machine.set(2 + 2 * k, row.sources[k]);
    machine.run({row.line});
    const bool is_scalar = row.line[0] == 's';
    EXPECT_EQ(is_scalar ? machine.scalar_pair(0) : machine.pair(0, 63), row.result) << row.line;
    EXPECT_EQ(is_scalar ? machine.wave->scc : (machine.wave->mask(vcc) & 1) != 0, row.condition)
        << row.line;
  }
}

constexpr U64 ones = 0xffffffff;
U64 single(F32 value) { return to_bits(value); }
U64 twice(F64 value) { return to_bits(value); }

TEST(Emulator, ScalarIntegers) {
  expect_rows({{"s_add_u32 s0, s2, s4", {ones, 2}, 1, true},
               {"s_sub_u32 s0, s2, s4", {1, 2}, ones, true},
               {"s_add_i32 s0, s2, s4", {0x7fffffff, 1}, 0x80000000, true},
               {"s_sub_i32 s0, s2, s4", {1, 2}, ones, false},
               {"s_mul_hi_i32 s0, s2, s4", {ones, 2}, ones},
               {"s_mul_hi_u32 s0, s2, s4", {ones, 2}, 1},
               {"s_min_i32 s0, s2, s4", {ones, 2}, ones, true},
               {"s_max_u32 s0, s2, s4", {1, 2}, 2, false},
               {"s_abs_i32 s0, s2", {0x80000000}, 0x80000000, true},
               {"s_movk_i32 s0, 0x8000", {}, 0xffff8000},
               {"s_addk_i32 s0, 0xffff", {}, ones},
               {"s_lshl2_add_u32 s0, s2, s4", {0x40000001, 3}, 7, true},
               {"s_lshl_b64 s[0:1], s[2:3], 33", {1}, U64{1} << 33, true},
               {"s_ashr_i32 s0, s2, 36", {0x80000000}, 0xf8000000, true},
               {"s_andn2_b64 s[0:1], s[2:3], s[4:5]", {6, 3}, 4, true},
               {"s_bfe_u32 s0, s2, 0x40004", {0xf9f}, 9, true},
               {"s_bfe_i32 s0, s2, 0x40004", {0xf9f}, 0xfffffff9, true},
               {"s_flbit_i32_b32 s0, s2", {0x10000}, 15},
               {"s_ff1_i32_b64 s0, s[2:3]", {0}, ones},
               {"s_brev_b32 s0, 1", {}, 0x80000000},
               {"s_bitset1_b32 s0, 4", {}, 16},
               {"s_cselect_b32 s0, s2, s4", {1, 2}, 2},
               {"s_mov_b64 s[0:1], -1", {}, ~U64{0}},
               {"s_cmp_lt_i32 s2, s4", {ones, 0}, 0, true},
               {"s_cmp_lt_u32 s2, s4", {ones, 0}, 0, false},
               {"s_cmpk_eq_i32 s2, 0xffff", {ones}, 0, true},
               {"s_bitcmp1_b32 s2, 1", {2}, 0, true}});
}

TEST(Emulator, VectorIntegers) {
  expect_rows({{"v_add_co_u32_e32 v0, vcc, v2, v4", {ones, 2}, 1, true},
               {"v_subrev_co_u32_e32 v0, vcc, v2, v4", {2, 1}, ones, true},
               {"v_addc_co_u32_e64 v0, vcc, v2, v4, -1", {ones, 0}, 0, true},
               {"v_subb_co_u32_e64 v0, vcc, v2, v4, -1", {5, 4}, 0, false},
               {"v_sub_u32_e64 v0, v2, v4 clamp", {1, 2}, 0},
               {"v_mad_u64_u32 v[0:1], vcc, v2, v4, v[6:7]",
                {ones, ones, ~U64{0}},
                0xfffffffe00000000,
                true},
               {"v_mad_i64_i32 v[0:1], s[8:9], v2, v4, v[6:7]", {ones, 3, 10}, 7},
               {"v_mul_i32_i24_e32 v0, v2, v4", {0x7fffffff, 2}, 0xfffffffe},
               {"v_mad_u32_u24 v0, v2, v4, v6", {0xff000002, 3, 1}, 7},
               {"v_med3_i32 v0, v2, v4, v6", {5, ones, 9}, 5},
               {"v_lshlrev_b32_e32 v0, 33, v2", {1}, 2},
               {"v_ashrrev_i64 v[0:1], 4, v[2:3]", {U64{1} << 63}, U64{0xf8} << 56},
               {"v_lshl_add_u64 v[0:1], v[2:3], 3, v[4:5]", {ones, 8}, U64{8} << 32},
               {"v_bfe_i32 v0, v2, 4, 4", {0x90}, 0xfffffff9},
               {"v_bfm_b32 v0, v2, v4", {36, 8}, 0xf00},
               {"v_bfi_b32 v0, v2, v4, v6", {0xff00, 0x1234, 0x5678}, 0x1278},
               {"v_alignbit_b32 v0, v2, v4, 8", {0xaa, 0x11223344}, 0xaa112233},
               {"v_perm_b32 v0, v2, v4, v6", {0x87654321, 0x0fedcba9, 0x0c0b0400}, 0x00ff21a9},
               {"v_ffbh_i32_e32 v0, v2", {0xfff00000}, 12},
               {"v_ffbh_u32_e32 v0, 0", {}, ones},
               {"v_add_u16_e32 v0, v2, v4", {0x1ffff, 2}, 1},
               {"v_or_b32_sdwa v0, v2, sext(v4) dst_sel:WORD_1 dst_unused:UNUSED_PAD "
                "src0_sel:BYTE_1 src1_sel:BYTE_0",
                {0x0100, 0x80},
                0xff810000},
               {"v_mov_b16_e32 v0.h, v2.l", {0x12345678}, 0x56780000},
               {"v_cmp_gt_i64_e32 vcc, v[2:3], v[4:5]", {1, ~U64{0}}, 0, true}});
}

TEST(Emulator, FloatingPoint) {
  const U64 nan = twice(std::nan(""));
  expect_rows(
      {{"v_add_f64 v[0:1], -|v[2:3]|, 0.5", {twice(-2)}, twice(-1.5)},
       {"v_mul_f64 v[0:1], 0x40080000, v[2:3]", {twice(2)}, twice(6)},
       {"v_fma_f64 v[0:1], v[2:3], v[2:3], v[4:5]",
        {twice(1 + 0x1p-30), twice(-1 - 0x1p-29)},
        twice(0x1p-60)},
       {"v_fmac_f32_e32 v0, v2, v4", {single(2), single(3)}, single(6)},
       {"v_fmamk_f32 v0, v2, 0x40400000, v4", {single(2), single(1)}, single(7)},
       {"v_add_f32_e64 v0, v2, v4 clamp", {single(2), single(3)}, single(1)},
       {"v_add_f32_e64 v0, v2, v4 div:2", {single(2), single(3)}, single(2.5)},
       {"v_min_f64 v[0:1], v[2:3], v[4:5]", {nan, twice(1)}, twice(1)},
       {"v_max_f64 v[0:1], v[2:3], v[4:5]", {twice(1), nan}, twice(1)},
       {"v_min_f32_e32 v0, v2, v4", {single(0), single(-0.0F)}, single(-0.0F)},
       {"v_cvt_i32_f64_e32 v0, v[2:3]", {twice(1e30)}, 0x7fffffff},
       {"v_cvt_u32_f32_e32 v0, v2", {single(-3)}, 0},
       {"v_rndne_f64_e32 v[0:1], v[2:3]", {twice(2.5)}, twice(2)},
       {"v_fract_f32_e32 v0, v2", {single(-1e-20F)}, 0x3f7fffff},
       {"v_frexp_exp_i32_f64_e32 v0, v[2:3]", {twice(8)}, 4},
       {"v_ldexp_f64 v[0:1], v[2:3], -3", {twice(8)}, twice(1)},
       {"v_cmp_lg_f64_e32 vcc, v[2:3], v[4:5]", {nan, 0}, 0, false},
       {"v_cmp_neq_f64_e32 vcc, v[2:3], v[4:5]", {nan, 0}, 0, true},
       {"v_cmp_class_f64_e32 vcc, v[2:3], v4", {1, 1 << 7}, 0, true},
       {"v_cmp_class_f32_e32 vcc, v2, v4", {single(-0.0F), 0x3df}, 0, false},
       {"v_pk_add_f32 v[0:1], v[2:3], v[4:5] op_sel_hi:[1,0] neg_hi:[0,1]",
        {single(1) | single(2) << 32, single(4)},
        single(5) | single(-2) << 32},
       {"v_pk_mov_b32 v[0:1], v[2:3], v[4:5] op_sel:[1,0]", {U64{7} << 32, 9}, 7 | U64{9} << 32},
       {"s_fmac_f32 s0, s2, s4", {single(2), single(3)}, single(6)}});
}

TEST(Emulator, TheDivisionSequenceRoundsCorrectlyOverTheWholeRange) {
  const Machine machine;
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    const auto numerator = from_bits<F64>(random());
    const auto denominator = from_bits<F64>(trial % 50 == 0 ? 0 : random());
    if (std::isnan(numerator / denominator)) continue;
    machine.set(0, to_bits(numerator));
    machine.set(2, to_bits(denominator));
    machine.run({"v_div_scale_f64 v[4:5], s[8:9], v[2:3], v[2:3], v[0:1]",
                 "v_div_scale_f64 v[6:7], vcc, v[0:1], v[2:3], v[0:1]",
                 "v_rcp_f64_e32 v[8:9], v[4:5]", "v_fma_f64 v[10:11], -v[4:5], v[8:9], 1.0",
                 "v_fmac_f64_e32 v[8:9], v[8:9], v[10:11]", "v_mul_f64 v[10:11], v[6:7], v[8:9]",
                 "v_fma_f64 v[4:5], -v[4:5], v[10:11], v[6:7]",
                 "v_div_fmas_f64 v[4:5], v[4:5], v[8:9], v[10:11]",
                 "v_div_fixup_f64 v[0:1], v[4:5], v[2:3], v[0:1]"});
    ASSERT_EQ(machine.pair(0), to_bits(numerator / denominator))
        << numerator << " / " << denominator;
  }
}

TEST(Emulator, WhatIsNotKnownIsAFault) {
  for (const char* line : {"v_interp_p1_f32 v0, v1, attr0.x", "v_add_f32_e32 v0, v1, v2 mystery",
                           "v_cmp_lt_f16_e32 vcc, v0, v1", "ds_swizzle_b32 v0, v1"}) {
    Machine().expect_fault(line, "unknown instruction");
  }
}

}  // namespace
}  // namespace amdgpu
