#include "amdgpu/memory.hpp"

#include <cstdlib>
#include <cstring>
#include <sstream>

namespace amdgpu {
namespace {

U8* host_pointer(U64 address) { return std::bit_cast<U8*>(address & ~device_tag); }

}  // namespace

U64 GlobalMemory::allocate(std::size_t bytes, bool device_only) {
  constexpr std::size_t alignment = 256;
  void* const memory = std::aligned_alloc(alignment, (bytes / alignment + 2) * alignment);
  if (memory == nullptr) return 0;
  std::memset(memory, 0xff, bytes);
  const U64 start = std::bit_cast<U64>(memory) | (device_only ? device_tag : 0);
  ends_[start] = start + bytes;
  return start;
}

bool GlobalMemory::release(U64 address) {
  if (ends_.erase(address) == 0) return false;
  recent_ = {};
  std::free(host_pointer(address));
  return true;
}

bool GlobalMemory::holds(U64 address, std::size_t bytes) {
  for (const auto& [start, end] : recent_) {
    if (start <= address && address < end && bytes <= end - address) return true;
  }
  auto found = ends_.upper_bound(address);
  if (found == ends_.begin()) return false;
  --found;
  recent_[oldest_++ % recent_.size()] = *found;
  return address < found->second && bytes <= found->second - address;
}

U8* GlobalMemory::at(U64 address, std::size_t bytes) {
  if (holds(address, bytes)) return host_pointer(address);
  std::ostringstream message;
  message << "an access outside every allocation, at 0x" << std::hex << address;
  throw Fault(message.str());
}

void LocalMemory::start_workgroup(std::size_t bytes) {
  bytes_.assign(bytes, 0xff);
  pass_barrier();
}

U8* LocalMemory::at(U32 address, std::size_t bytes) {
  if (address + bytes > bytes_.size()) throw Fault("an access outside the team's scratch");
  return &bytes_[address];
}

LocalMemory::Use& LocalMemory::use_of(std::size_t address) {
  Use& use = uses_[address];
  if (use.interval != interval_) use = {interval_, 0, 0};
  return use;
}

const U8* LocalMemory::read(U32 address, std::size_t bytes, int wave) {
  const U8* const source = at(address, bytes);
  for (std::size_t i = 0; i < bytes; ++i) {
    Use& use = use_of(address + i);
    if (use.writers != 0 && (use.writers >> wave & 1) == 0)
      throw Fault("a race in team scratch: a wave reads what another has just written");
    use.readers |= 1U << wave;
  }
  return source;
}

void LocalMemory::write(U32 address, const U8* source, std::size_t bytes, int wave) {
  U8* const target = at(address, bytes);
  for (std::size_t i = 0; i < bytes; ++i) {
    Use& use = use_of(address + i);
    const bool changes = target[i] != source[i];
    if (changes && ((use.readers | use.writers) & ~(1U << wave)) != 0)
      throw Fault("a race in team scratch: a wave changes what another has just used");
    if (changes || use.writers != 0) use.writers |= 1U << wave;
    target[i] = source[i];
  }
}

}  // namespace amdgpu
