#include "amdgpu/operands.hpp"

namespace amdgpu {
namespace {

template <class Word>
void apply_signs(const Operand& operand, PerLane<Word>& bits) {
  constexpr Word sign = Word{1} << (8 * sizeof(Word) - 1);
  if (!operand.absolute && !operand.negated) return;
  for (Word& word : bits)
    word = (word & ~(operand.absolute ? sign : 0)) ^ (operand.negated ? sign : 0);
}

void merge_active(const Wave& wave, const PerLane<U32>& from, PerLane<U32>& to) {
  if (std::popcount(wave.active()) == wave.lanes) {
    to = from;
  } else {
    wave.for_active_lanes([&](int lane) { to[lane] = from[lane]; });
  }
}

}  // namespace

U32 scalar_word(const Wave& wave, const Operand& operand) {
  if (operand.kind == Operand::Kind::scalar) return wave.scalar[operand.first];
  if (operand.kind == Operand::Kind::floating) return to_bits(static_cast<F32>(operand.floating));
  if (operand.kind == Operand::Kind::scc) return wave.scc ? 1 : 0;
  return static_cast<U32>(operand.integer);
}

U64 scalar_pair(const Wave& wave, const Operand& operand, bool floating) {
  if (operand.kind == Operand::Kind::scalar) {
    if (operand.first == null_register) return 0;
    return wave.scalar[operand.first] | U64{wave.scalar[operand.first + 1]} << 32;
  }
  if (operand.kind == Operand::Kind::floating) return to_bits(operand.floating);
  return static_cast<U64>(operand.integer)
         << (operand.kind == Operand::Kind::literal && floating ? 32 : 0);
}

void read_lanes(const Wave& wave, const Operand& operand, bool /*floating*/, PerLane<U32>& bits) {
  if (operand.kind == Operand::Kind::vector) {
    bits = wave.vector[operand.first];
  } else {
    bits.fill(scalar_word(wave, operand));
  }
  if (const auto [offset, width] = operand.part; width < 32) {
    for (U32& word : bits) {
      word = operand.sign_extended ? bit_field(static_cast<I32>(word), offset, width)
                                   : bit_field(word, offset, width);
    }
  }
  apply_signs(operand, bits);
}

void read_lanes(const Wave& wave, const Operand& operand, bool floating, PerLane<U64>& bits) {
  if (operand.kind == Operand::Kind::vector) {
    const PerLane<U32>& low = wave.vector[operand.first];
    const PerLane<U32>& high = wave.vector[operand.first + 1];
    for (int lane = 0; lane < most_lanes; ++lane) bits[lane] = low[lane] | U64{high[lane]} << 32;
  } else {
    bits.fill(scalar_pair(wave, operand, floating));
  }
  apply_signs(operand, bits);
}

void write_lanes(Wave& wave, const Instruction& instruction, PerLane<U32>& bits, bool half) {
  const Operand& destination = instruction.operands[0];
  PerLane<U32>& target = wave.vector[destination.first];
  // A 16-bit result clears the high half on gfx9, and keeps it on later GPUs.
  const bool low_half = half && !wave.is_gfx9() && destination.part.width == 32;
  if (const auto [offset, width] = low_half ? RegisterPart{0, 16} : destination.part; width < 32) {
    const U32 written = ((1U << width) - 1) << offset;
    const U32 kept = instruction.preserves_unused ? ~written : 0;
    for (int lane = 0; lane < most_lanes; ++lane)
      bits[lane] = (bits[lane] << offset & written) | (target[lane] & kept);
  }
  merge_active(wave, bits, target);
}

void write_lanes(Wave& wave, const Instruction& instruction, PerLane<U64>& bits, bool /*half*/) {
  for (const int word : {0, 1}) {
    PerLane<U32> words;
    for (int lane = 0; lane < most_lanes; ++lane)
      words[lane] = static_cast<U32>(bits[lane] >> 32 * word);
    merge_active(wave, words, wave.vector[instruction.operands[0].first + word]);
  }
}

}  // namespace amdgpu
