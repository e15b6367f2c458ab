// Floating-point arithmetic. Reciprocals and roots are exact here, where a GPU's are estimates.

#include "amdgpu/table.hpp"

namespace amdgpu {
namespace {

/// The power of two by which a division scales numbers that are near the ends of their range.
template <class F>
constexpr int division_scale = sizeof(F) == 8 ? 128 : 64;

/// The first step of a division. `value` is the denominator or the numerator. Also says whether the
/// quotient will need scaling back.
template <class F>
std::pair<F, bool> scaled_for_division(F value, F denominator, F numerator) {
  constexpr F tiny = std::numeric_limits<F>::min();
  const F up = std::ldexp(value, division_scale<F>);
  const F down = std::ldexp(value, -division_scale<F>);
  const bool tiny_reciprocal = std::abs(denominator) > 1 / tiny;
  const bool tiny_quotient = std::abs(numerator) < tiny * std::abs(denominator);
  if (denominator == 0 || numerator == 0) return {std::numeric_limits<F>::quiet_NaN(), false};
  if (exponent_of(numerator) - exponent_of(denominator) >= (sizeof(F) == 8 ? 768 : 96))
    return {value == denominator ? up : value, true};
  if (exponent_of(denominator) == 0) return {up, false};
  if (tiny_reciprocal)
    return {!tiny_quotient || value == denominator ? down : value, tiny_quotient};
  if (tiny_quotient) return {value == numerator ? up : value, true};
  return {exponent_of(numerator) <= (sizeof(F) == 8 ? 53 : 23) ? up : value, false};
}

template <class F>
void divide_scale(Wave& wave, const Instruction& instruction) {
  const Source<F> value(wave, instruction.operands[2]);
  const Source<F> denominator(wave, instruction.operands[3]);
  const Source<F> numerator(wave, instruction.operands[4]);
  PerLane<Bits<F>> results{};
  U64 flags = 0;
  wave.for_active_lanes([&](int lane) {
    const auto [scaled, flag] =
        scaled_for_division(value[lane], denominator[lane], numerator[lane]);
    results[lane] = to_bits(scaled);
    flags |= U64{flag} << lane;
  });
  write_lanes(wave, instruction, results);
  wave.set_mask(instruction.operands[1].first, flags);
}

/// A fused multiply-add that scales the quotient back in the lanes of VCC.
template <class F>
void divide_fmas(Wave& wave, const Instruction& instruction) {
  const Source<F> a(wave, instruction.operands[1]);
  const Source<F> b(wave, instruction.operands[2]);
  const Source<F> c(wave, instruction.operands[3]);
  PerLane<Bits<F>> results{};
  wave.for_active_lanes([&](int lane) {
    F result = std::fma(a[lane], b[lane], c[lane]);
    if ((wave.mask(vcc) >> lane & 1) != 0) {
      const int power = std::abs(c[lane]) >= 2 ? division_scale<F> : -division_scale<F>;
      result = static_cast<F>(std::ldexp(std::fmal(a[lane], b[lane], c[lane]), power));
    }
    results[lane] = to_bits(result);
  });
  write_lanes(wave, instruction, results);
}

/// The last step of a division, which puts the special cases right.
template <class F>
F divide_fixup(F quotient, F denominator, F numerator) {
  const auto is_special = [](F x) { return x == 0 || !std::isfinite(x); };
  if (std::isnan(numerator)) return numerator;
  if (is_special(denominator) || is_special(numerator)) return numerator / denominator;
  const F sign = std::signbit(denominator) == std::signbit(numerator) ? 1 : -1;
  if (exponent_of(numerator) - exponent_of(denominator) < (sizeof(F) == 8 ? -1075 : -150))
    return sign * 0;
  return sign * (std::isnan(quotient) ? std::numeric_limits<F>::infinity() : std::abs(quotient));
}

template <class F>
std::pair<F, I32> mantissa_and_exponent(F value) {
  int exponent = 0;
  const F mantissa = std::frexp(value, &exponent);
  return {mantissa, std::isfinite(value) ? exponent : 0};
}

template <class F>
void add_for_precision(Table& table, const std::string& type) {
  // gfx1150 and later have many of these in the scalar unit too.
  const auto in_both_units = [&](std::initializer_list<std::string> names, auto formula) {
    for (const std::string& name : names) {
      table.vector(std::string("v_").append(name), formula);
      if constexpr (sizeof(F) == 4) table.scalar(std::string("s_").append(name), formula);
    }
  };
  in_both_units({"add_" + type}, [](F a, F b) { return a + b; });
  in_both_units({"sub_" + type}, [](F a, F b) { return a - b; });
  in_both_units({"mul_" + type}, [](F a, F b) { return a * b; });
  in_both_units({"min_" + type, "min_num_" + type}, [](F a, F b) { return float_min(a, b); });
  in_both_units({"max_" + type, "max_num_" + type}, [](F a, F b) { return float_max(a, b); });
  in_both_units({"fma_" + type, "fmac_" + type, "fmaak_" + type, "fmamk_" + type},
                [](F a, F b, F c) { return std::fma(a, b, c); });
  in_both_units({"trunc_" + type}, [](F a) { return std::trunc(a); });
  in_both_units({"floor_" + type}, [](F a) { return std::floor(a); });
  in_both_units({"rndne_" + type}, [](F a) { return std::nearbyint(a); });
  in_both_units({"cvt_" + type + "_i32"}, [](I32 a) { return static_cast<F>(a); });
  in_both_units({"cvt_" + type + "_u32"}, [](U32 a) { return static_cast<F>(a); });
  in_both_units({"cvt_i32_" + type}, [](F a) { return saturated<I32>(a); });
  in_both_units({"cvt_u32_" + type}, [](F a) { return saturated<U32>(a); });

  table.vector("v_subrev_" + type, [](F a, F b) { return b - a; });
  table.vector("v_ldexp_" + type, [](F a, I32 b) { return b == 0 ? a : std::ldexp(a, b); });
  table.vector("v_rcp_" + type, [](F a) { return 1 / a; });
  table.vector("v_rsq_" + type, [](F a) { return static_cast<F>(1 / std::sqrt(F64{a})); });
  table.vector("v_sqrt_" + type, [](F a) { return std::sqrt(a); });
  table.vector("v_fract_" + type, [](F a) {
    return std::min(a - std::floor(a), 1 - std::numeric_limits<F>::epsilon() / 2);
  });
  table.vector("v_frexp_mant_" + type, [](F a) { return mantissa_and_exponent(a).first; });
  table.vector("v_frexp_exp_i32_" + type, [](F a) { return mantissa_and_exponent(a).second; });
  table.add("v_div_scale_" + type, divide_scale<F>);
  table.add("v_div_fmas_" + type, divide_fmas<F>);
  table.vector("v_div_fixup_" + type, [](F a, F b, F c) { return divide_fixup(a, b, c); });
}

/// One of the two floats in a pair of registers. An inline constant fills the low one only.
Source<F32> packed_half(const Wave& wave, Operand operand, bool high, bool negated) {
  const bool in_registers =
      operand.kind == Operand::Kind::vector || operand.kind == Operand::Kind::scalar;
  if (high && in_registers) ++operand.first;
  if (high && !in_registers) {
    operand.integer = operand.kind == Operand::Kind::integer && operand.integer < 0 ? -1 : 0;
    operand.kind = Operand::Kind::integer;
  }
  operand.negated = negated;
  return {wave, operand};
}

template <class Formula>
void add_packed(Table& table, const std::string& name, Formula) {
  table.add(name, [](Wave& wave, const Instruction& instruction) {
    PerLane<U64> results{};
    for (const int half : {0, 1}) {
      const U32 selected = half == 0 ? instruction.op_sel : instruction.op_sel_hi;
      const U32 negated = half == 0 ? instruction.neg_lo : instruction.neg_hi;
      const auto source = [&](int k) {
        return packed_half(wave, instruction.operands[k + 1], (selected >> k & 1) != 0,
                           (negated >> k & 1) != 0);
      };
      const auto [a, b, c] = std::tuple(source(0), source(1), source(2));
      for (int lane = 0; lane < wave.lanes; ++lane)
        results[lane] |= U64{to_bits(Formula{}(a[lane], b[lane], c[lane]))} << 32 * half;
    }
    write_lanes(wave, instruction, results);
  });
}

void packed_move(Wave& wave, const Instruction& instruction) {
  const Source<F32> low =
      packed_half(wave, instruction.operands[1], (instruction.op_sel & 1) != 0, false);
  const Source<F32> high =
      packed_half(wave, instruction.operands[2], (instruction.op_sel & 2) != 0, false);
  PerLane<U64> results{};
  for (int lane = 0; lane < wave.lanes; ++lane)
    results[lane] = to_bits(low[lane]) | U64{to_bits(high[lane])} << 32;
  write_lanes(wave, instruction, results);
}

}  // namespace

void add_float_instructions(Table& table) {
  add_for_precision<F32>(table, "f32");
  add_for_precision<F64>(table, "f64");
  table.vector("v_cvt_f64_f32", [](F32 a) { return F64{a}; });
  table.vector("v_cvt_f32_f64", [](F64 a) { return static_cast<F32>(a); });
  table.vector("v_cvt_f32_ubyte0", [](U32 a) { return static_cast<F32>(a & 255); });
  table.vector("v_rcp_iflag_f32", [](F32 a) { return 1 / a; });
  table.vector("v_mad_f32 v_mac_f32 v_madmk_f32 v_madak_f32",
               [](F32 a, F32 b, F32 c) { return a * b + c; });
  table.vector("v_min3_f32 v_min3_num_f32",
               [](F32 a, F32 b, F32 c) { return float_min(float_min(a, b), c); });
  table.vector("v_max3_f32 v_max3_num_f32",
               [](F32 a, F32 b, F32 c) { return float_max(float_max(a, b), c); });
  table.vector("v_minmax_f32 v_minmax_num_f32",
               [](F32 a, F32 b, F32 c) { return float_max(float_min(a, b), c); });
  table.vector("v_maxmin_f32 v_maxmin_num_f32",
               [](F32 a, F32 b, F32 c) { return float_min(float_max(a, b), c); });
  table.scalar("v_s_rcp_f32", [](F32 a) { return 1 / a; });
  table.scalar("v_s_sqrt_f32", [](F32 a) { return std::sqrt(a); });

  add_packed(table, "v_pk_add_f32", [](F32 a, F32 b, F32) { return a + b; });
  add_packed(table, "v_pk_mul_f32", [](F32 a, F32 b, F32) { return a * b; });
  add_packed(table, "v_pk_fma_f32", [](F32 a, F32 b, F32 c) { return std::fma(a, b, c); });
  table.add("v_pk_mov_b32", packed_move);
}

}  // namespace amdgpu
