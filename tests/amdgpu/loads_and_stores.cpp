#include <cstring>
#include <map>

#include "amdgpu/memory_access.hpp"
#include "amdgpu/table.hpp"

namespace amdgpu {
namespace {

using Words = std::array<U32, 4>;

Words load_words(Wave& wave, const Location& where, int lane, std::size_t bytes) {
  const U8* const source =
      where.kind == Location::Kind::local
          ? wave.local->read(static_cast<U32>(where.address), bytes, wave.number)
          : bytes_at(wave, where, lane, bytes);
  Words words{};
  std::memcpy(words.data(), source, bytes);
  return words;
}

void store_operand(Wave& wave, const Location& where, int lane, const Operand& data,
                   std::size_t bytes) {
  Words words{};
  for (int k = 0; k < data.count; ++k)
    words[k] = wave.vector[data.first + k][lane] >> data.part.offset;
  const auto* const source = reinterpret_cast<const U8*>(words.data());
  if (where.kind == Location::Kind::local) {
    wave.local->write(static_cast<U32>(where.address), source, bytes, wave.number);
  } else {
    std::memcpy(bytes_at(wave, where, lane, bytes), source, bytes);
  }
}

U32 extended(U32 word, const Instruction& instruction) {
  if (!instruction.operands[result_operand].sign_extended) return word;
  return bit_field(static_cast<I32>(word), 0, 8 * instruction.bytes);
}

template <Space Where>
void load(Wave& wave, const Instruction& instruction) {
  const Operand& result = instruction.operands[result_operand];
  const U32 written = ~0U >> (32 - result.part.width) << result.part.offset;
  wave.for_active_lanes([&](int lane) {
    const Location where = locate<Where>(wave, instruction, lane, instruction.offsets[0]);
    const Words words = load_words(wave, where, lane, instruction.bytes);
    U32& first = wave.vector[result.first][lane];
    first = (extended(words[0], instruction) << result.part.offset & written) | (first & ~written);
    for (int k = 1; k < result.count; ++k) wave.vector[result.first + k][lane] = words[k];
  });
}

template <Space Where>
void store(Wave& wave, const Instruction& instruction) {
  wave.for_active_lanes([&](int lane) {
    store_operand(wave, locate<Where>(wave, instruction, lane, instruction.offsets[0]), lane,
                  instruction.operands[data_operand], instruction.bytes);
  });
}

void load_two(Wave& wave, const Instruction& instruction) {
  const Operand& result = instruction.operands[result_operand];
  wave.for_active_lanes([&](int lane) {
    std::array<Words, 2> parts{};
    for (const int i : {0, 1}) {
      parts[i] =
          load_words(wave, locate<Space::ds>(wave, instruction, lane, instruction.offsets[i]), lane,
                     instruction.bytes);
    }
    const int each = result.count / 2;
    for (int k = 0; k < result.count; ++k)
      wave.vector[result.first + k][lane] = parts[k / each][k % each];
  });
}

void store_two(Wave& wave, const Instruction& instruction) {
  wave.for_active_lanes([&](int lane) {
    for (const int i : {0, 1}) {
      store_operand(wave, locate<Space::ds>(wave, instruction, lane, instruction.offsets[i]), lane,
                    instruction.operands[data_operand + i], instruction.bytes);
    }
  });
}

void load_scalars(Wave& wave, const Instruction& instruction) {
  const auto& [result, base, offset] =
      std::tie(instruction.operands[0], instruction.operands[1], instruction.operands[2]);
  const I64 step =
      offset.kind == Operand::Kind::scalar ? I64{wave.scalar[offset.first]} : offset.integer;
  const std::size_t bytes =
      instruction.bytes < 4 ? instruction.bytes : std::size_t{4} * result.count;
  const U64 address = scalar_pair(wave, base) + step + instruction.offsets[0];
  const U8* const source = wave.global->at(address - address % std::min<U64>(bytes, 4), bytes);
  wave.scalar[result.first] = 0;
  std::memcpy(&wave.scalar[result.first], source, bytes);
  wave.scalar[result.first] = extended(wave.scalar[result.first], instruction);
}

/// What the name says of the size of an access, and of the part of the register.
void read_width(Instruction& instruction, Operand& data) {
  const std::string& name = instruction.name;
  instruction.bytes = has_any(name, {"x4", "b128"})                       ? 16
                      : has_any(name, {"x3", "b96"})                      ? 12
                      : has_any(name, {"x2", "b64", "u64", "i64", "f64"}) ? 8
                      : has_any(name, {"byte", "b8", "u8", "i8"})         ? 1
                      : has_any(name, {"short", "b16", "u16", "i16"})     ? 2
                                                                          : 4;
  data.sign_extended = has_any(name, {"sbyte", "sshort", "i8", "i16"});
  if (has_any(name, {"d16"})) data.part = {has_any(name, {"d16_hi"}) ? 16U : 0U, 16};
}

void order_operands(Instruction& instruction, Space space, bool loads, bool stores) {
  std::vector<Operand> given(instruction.operands.begin(), instruction.operands.end());
  if (space == Space::buffer) given.erase(given.begin() + 2);  // The buffer's descriptor.
  if (space == Space::buffer && stores) std::swap(given[0], given[1]);
  const bool has_base = space != Space::ds && space != Space::flat;
  const bool atomic_returns = space == Space::ds ? has_any(instruction.name, {"rtn"})
                                                 : instruction.operand_count == (has_base ? 4 : 3);
  auto next = given.begin();
  instruction.operands = {};
  if (loads || (!stores && atomic_returns)) instruction.operands[result_operand] = *next++;
  instruction.operands[address_operand] = *next++;
  if (!loads) instruction.operands[data_operand] = *next++;
  instruction.operands[has_base ? base_operand : second_data_operand] = *next;
}

}  // namespace

Execute prepare_memory_access(Instruction& instruction) {
  struct Family {
    Space space;
    Execute load;
    Execute store;
  };
  static const std::map<std::string, Family> families{
      {"global", {Space::global, load<Space::global>, store<Space::global>}},
      {"flat", {Space::flat, load<Space::flat>, store<Space::flat>}},
      {"scratch", {Space::scratch, load<Space::scratch>, store<Space::scratch>}},
      {"buffer", {Space::buffer, load<Space::buffer>, store<Space::buffer>}},
      {"ds", {Space::ds, load<Space::ds>, store<Space::ds>}}};

  const std::string& name = instruction.name;
  if (name.starts_with("s_load_")) {
    read_width(instruction, instruction.operands[0]);
    return load_scalars;
  }
  const auto family = families.find(name.substr(0, name.find('_')));
  if (family == families.end() || has_any(name, {"addtid", "format", "lds"})) return nullptr;
  const std::string operation = name.substr(name.find('_') + 1);
  const bool loads = operation.starts_with("load") || operation.starts_with("read");
  const bool stores = operation.starts_with("store") || operation.starts_with("write");
  order_operands(instruction, family->second.space, loads, stores);
  read_width(instruction, instruction.operands[loads ? result_operand : data_operand]);
  if (!loads && !stores) return find_atomic(family->second.space, operation);
  if (!has_any(name, {"read2", "write2", "2addr"}))
    return loads ? family->second.load : family->second.store;

  // The offsets of a pair of accesses count items, or runs of 64.
  const auto stride =
      static_cast<I64>(instruction.bytes) * (has_any(name, {"st64", "stride64"}) ? 64 : 1);
  for (I64& offset : instruction.offsets) offset *= stride;
  return loads ? load_two : store_two;
}

}  // namespace amdgpu
