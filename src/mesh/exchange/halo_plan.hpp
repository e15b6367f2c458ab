#pragma once

#include <vector>

#include "comm/exchange.hpp"

namespace rankine {

/// Lists which elements of an array are sent to each rank, and which are received from each.
struct HaloPlan {
  std::vector<Peer> peers;
  std::vector<Index> sent;      ///< The indices of the elements to send, grouped by peer.
  std::vector<Index> received;  ///< The indices of the elements to receive, grouped by peer.

  /// Removes the part that a rank sends to itself, as on a periodic mesh, and returns it.
  HaloPlan take_own_part(int rank) {
    auto first_sent = sent.begin();
    auto first_received = received.begin();
    auto peer = peers.begin();
    for (; peer != peers.end() && peer->rank != rank; ++peer) {
      first_sent += peer->send_count;
      first_received += peer->receive_count;
    }
    if (peer == peers.end()) return {};
    HaloPlan own{{*peer},
                 {first_sent, first_sent + peer->send_count},
                 {first_received, first_received + peer->receive_count}};
    sent.erase(first_sent, first_sent + peer->send_count);
    received.erase(first_received, first_received + peer->receive_count);
    peers.erase(peer);
    return own;
  }

  /// Carries out the plan once, on the host.
  template <class T, class Allocator>
  void exchange(const Communicator& comm, std::vector<T, Allocator>& values) const {
    std::vector<T> send_buffer;
    std::vector<T> receive_buffer(received.size());
    send_buffer.reserve(sent.size());
    for (const Index index : sent) send_buffer.push_back(values[index]);
    Exchange messages(comm, peers, sizeof(T));
    messages.start(send_buffer.data(), receive_buffer.data());
    messages.finish();
    for (std::size_t i = 0; i < receive_buffer.size(); ++i) values[received[i]] = receive_buffer[i];
  }
};

}  // namespace rankine
