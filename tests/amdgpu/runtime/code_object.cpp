#include "amdgpu/runtime/code_object.hpp"

#include <elf.h>
#include <llvm-c/Disassembler.h>
#include <llvm-c/Target.h>

#include <cstring>
#include <span>

namespace amdgpu {
namespace {

template <class T>
T read_as(const U8* source) {
  T value{};
  std::memcpy(&value, source, sizeof value);
  return value;
}

template <class T>
std::span<const T> entries_of(const U8* elf, const Elf64_Shdr& section) {
  return {reinterpret_cast<const T*>(elf + section.sh_offset), section.sh_size / sizeof(T)};
}

nlohmann::json metadata_in(std::span<const U8> notes) {
  constexpr U32 amdgpu_metadata = 32;
  const auto padded = [](U32 bytes) { return (bytes + 3) / 4 * 4; };
  while (!notes.empty()) {
    const auto note = read_as<Elf64_Nhdr>(notes.data());
    notes = notes.subspan(sizeof note + padded(note.n_namesz));
    if (note.n_type == amdgpu_metadata)
      return nlohmann::json::from_msgpack(notes.data(), notes.data() + note.n_descsz);
    notes = notes.subspan(padded(note.n_descsz));
  }
  return {};
}

std::shared_ptr<void> make_disassembler(const Target& target) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUDisassembler();
  return {
      LLVMCreateDisasmCPU("amdgcn-amd-amdhsa", target.name.c_str(), nullptr, 0, nullptr, nullptr),
      LLVMDisasmDispose};
}

}  // namespace

std::map<std::string, const U8*> unbundle(const U8* bundle) {
  const std::string_view magic = "__CLANG_OFFLOAD_BUNDLE__";
  if (std::memcmp(bundle, magic.data(), magic.size()) != 0)
    throw Fault("the program's GPU code is compressed; build it with --no-offload-compress");
  struct Entry {
    U64 offset, size, name_bytes;
  };
  std::map<std::string, const U8*> files;
  const U8* next = bundle + magic.size() + sizeof(U64);
  for (auto left = read_as<U64>(bundle + magic.size()); left > 0; --left) {
    const auto entry = read_as<Entry>(next);
    const std::string name(reinterpret_cast<const char*>(next) + sizeof entry, entry.name_bytes);
    next += sizeof entry + entry.name_bytes;
    if (const std::size_t start = name.find("gfx"); start != std::string::npos)
      files[name.substr(start, name.find(':') - start)] = bundle + entry.offset;
  }
  return files;
}

CodeObject::CodeObject(const U8* elf, const Target& target, GlobalMemory& memory)
    : disassembler_(make_disassembler(target)) {
  const auto header = read_as<Elf64_Ehdr>(elf);
  const std::span segments(reinterpret_cast<const Elf64_Phdr*>(elf + header.e_phoff),
                           header.e_phnum);
  std::size_t bytes = 0;
  for (const Elf64_Phdr& segment : segments) {
    if (segment.p_type == PT_LOAD) bytes = std::max(bytes, segment.p_vaddr + segment.p_memsz);
  }
  base_ = memory.allocate(bytes, false);
  U8* const image = memory.at(base_, bytes);
  std::memset(image, 0, bytes);
  for (const Elf64_Phdr& segment : segments) {
    if (segment.p_type == PT_LOAD)
      std::memcpy(image + segment.p_vaddr, elf + segment.p_offset, segment.p_filesz);
  }
  decoded_.resize(bytes / 4);
  read_sections(elf);
}

void CodeObject::read_sections(const U8* elf) {
  const auto header = read_as<Elf64_Ehdr>(elf);
  const std::span sections(reinterpret_cast<const Elf64_Shdr*>(elf + header.e_shoff),
                           header.e_shnum);
  for (const Elf64_Shdr& section : sections) {
    const Elf64_Shdr& linked = sections[section.sh_link];
    if (section.sh_type == SHT_NOTE) metadata_ = metadata_in(entries_of<U8>(elf, section));
    if (section.sh_type == SHT_DYNSYM) {
      for (const Elf64_Sym& symbol : entries_of<Elf64_Sym>(elf, section))
        symbols_[entries_of<char>(elf, linked).data() + symbol.st_name] = base_ + symbol.st_value;
    }
    if (section.sh_type != SHT_RELA) continue;
    for (const Elf64_Rela& relocation : entries_of<Elf64_Rela>(elf, section)) {
      enum { absolute = 3, relative = 13 };
      const auto type = ELF64_R_TYPE(relocation.r_info);
      if (type != absolute && type != relative) throw Fault("an unknown kind of relocation");
      const U64 symbol =
          entries_of<Elf64_Sym>(elf, linked)[ELF64_R_SYM(relocation.r_info)].st_value;
      *std::bit_cast<U64*>(base_ + relocation.r_offset) = base_ + symbol + relocation.r_addend;
    }
  }
}

U64 CodeObject::address_of(const std::string& symbol) const {
  return symbols_.contains(symbol) ? symbols_.at(symbol) : 0;
}

const nlohmann::json& CodeObject::kernel_metadata(const std::string& name) const {
  for (const nlohmann::json& kernel : metadata_.at("amdhsa.kernels")) {
    if (kernel.at(".name").get_ref<const std::string&>() == name) return kernel;
  }
  throw Fault("the program has no code for the kernel " + name);
}

std::unique_ptr<Instruction> CodeObject::decode(U64 address) const {
  constexpr std::size_t longest = 16;
  std::array<char, 512> text{};
  const std::size_t size = LLVMDisasmInstruction(disassembler_.get(), std::bit_cast<U8*>(address),
                                                 longest, 0, text.data(), text.size());
  if (size == 0) throw Fault("an unknown instruction, which LLVM cannot decode");
  auto instruction = std::make_unique<Instruction>(parse_instruction(text.data()));
  instruction->size = size;
  return instruction;
}

}  // namespace amdgpu
