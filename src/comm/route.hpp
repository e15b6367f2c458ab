#pragma once

#include <cstdint>
#include <vector>

#include "accel/system/host_loops.hpp"
#include "comm/communicator.hpp"

namespace rankine {

/// Sends each item to a rank of the sender's choice, and can return an answer for each. It is meant
/// for set-up, when ranks do not yet know their neighbours.
class Route {
 public:
  /// Item i goes to rank `destinations[i]`. Collective.
  Route(Communicator comm, const std::vector<int>& destinations);

  /// Sends the items, and returns those that this rank receives. They are ordered by sending rank,
  /// and each sender's items keep their order.
  template <class T, class Allocator>
  std::vector<T, Allocator> forward(const std::vector<T, Allocator>& items) const {
    std::vector<T, Allocator> ordered(items.size());
    for_each_on_host("route::order", Blocks(items.size()),
                     [&](Index i) { ordered[send_offsets_[i]] = items[i]; });
    if (comm_.size() == 1) return ordered;
    return comm_.all_to_all(ordered, send_counts_, receive_counts_);
  }

  /// Takes an answer to each item that this rank received, and returns the answer to each item that
  /// it sent.
  template <class T, class Allocator>
  std::vector<T, Allocator> backward(const std::vector<T, Allocator>& answers) const {
    const auto ordered = comm_.all_to_all(answers, receive_counts_, send_counts_);
    std::vector<T, Allocator> result(ordered.size());
    for_each_on_host("route::order", Blocks(result.size()),
                     [&](Index i) { result[i] = ordered[send_offsets_[i]]; });
    return result;
  }

  /// The sender of each item that arrives.
  std::vector<int> senders() const;

 private:
  Communicator comm_;
  std::vector<Index> send_offsets_;  ///< The index of each item in the send buffer.
  std::vector<int> send_counts_;
  std::vector<int> receive_counts_;
};

/// Scrambles bits (the finaliser of SplitMix64).
RANKINE_FUNCTION std::uint64_t mix_bits(std::uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

/// Hashes `id` to a rank, so that all ranks which hold that id send their data to the same one.
inline int rendezvous_rank(const Communicator& comm, GlobalId id) {
  return static_cast<int>(mix_bits(id) % comm.size());
}

}  // namespace rankine
