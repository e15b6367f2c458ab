#include "comm/digest.hpp"

#include <cstring>

#include "accel/reducers.hpp"
#include "comm/route.hpp"

namespace rankine {

std::uint64_t digest(const Communicator& comm, std::span<const std::byte> bytes,
                     std::size_t item_bytes) {
  GlobalId number = comm.sum_before(static_cast<GlobalId>(bytes.size() / item_bytes));
  Sum<std::uint64_t> sum;
  for (; !bytes.empty(); bytes = bytes.subspan(item_bytes)) {
    std::uint64_t hash = mix_bits(++number);
    for (std::size_t done = 0; done < item_bytes; done += sizeof hash) {
      std::uint64_t word = 0;
      std::memcpy(&word, &bytes[done], lesser(sizeof word, item_bytes - done));
      hash = mix_bits(hash ^ word);
    }
    sum.add(hash);
  }
  return comm.all_reduce(sum).value();
}

}  // namespace rankine
