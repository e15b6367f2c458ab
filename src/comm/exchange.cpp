#include "comm/exchange.hpp"

namespace rankine {

Exchange::Exchange(Communicator comm, std::vector<Peer> peers, std::size_t item_bytes)
    : comm_(std::move(comm)),
      peers_(std::move(peers)),
      item_bytes_(item_bytes),
      item_(std::make_shared<ItemType>(item_bytes)),
      requests_(2 * peers_.size()) {}

// One tag serves all exchanges: ranks start them in the same order, and MPI keeps that order.
void Exchange::start(const void* send, void* receive) {
  const auto* from = static_cast<const std::byte*>(send);
  auto* to = static_cast<std::byte*>(receive);
  MPI_Request* request = requests_.data();
  for (const Peer& peer : peers_) {
    MPI_Irecv(to, peer.receive_count, item_->get(), peer.rank, 0, comm_.native(), request++);
    MPI_Isend(from, peer.send_count, item_->get(), peer.rank, 0, comm_.native(), request++);
    to += peer.receive_count * item_bytes_;
    from += peer.send_count * item_bytes_;
  }
}

void Exchange::finish() {
  MPI_Waitall(static_cast<int>(requests_.size()), requests_.data(), MPI_STATUSES_IGNORE);
}

}  // namespace rankine
