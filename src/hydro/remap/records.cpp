#include "hydro/remap/records.hpp"

namespace rankine::remap {

namespace {

/// The arrays are an odd number of cache lines apart, so that they do not evict each other.
Index stride_for(Index items) { return ((items / 8 + 1) | 1) * 8; }

HaloPlan for_each_array(const HaloPlan& items, int arrays, Index stride) {
  HaloPlan plan;
  const auto repeat = [&](auto& next, Index count, std::vector<Index>& all) {
    for (int array = 0; array < arrays; ++array) {
      for (Index i = 0; i < count; ++i) all.push_back(array * stride + next[i]);
    }
    next += count;
  };
  auto sent = items.sent.begin();
  auto received = items.received.begin();
  for (const Peer& peer : items.peers) {
    repeat(sent, peer.send_count, plan.sent);
    repeat(received, peer.receive_count, plan.received);
    plan.peers.push_back({peer.rank, arrays * peer.send_count, arrays * peer.receive_count});
  }
  return plan;
}

}  // namespace

Records::Records(const Communicator& comm, const std::string& label, const Ghosts& ghosts,
                 int numbers, const std::optional<NumArray<Real2>>& scratch, int positions,
                 int dimension)
    : stride_(stride_for(ghosts.item_count)),
      positions_(positions),
      dimension_(dimension),
      bytes_(static_cast<double>(sizeof(Real)) * numbers * ghosts.item_count),
      memory_(scratch ? *scratch
                      : NumArray<Real2>(ghosts.shifted.queue(), label, pairs_for(ghosts, numbers))),
      halo_(memory_.queue(), comm, label, for_each_array(ghosts.plan, (numbers + 1) / 2, stride_)),
      shifted_(ghosts.shifted) {}

Index Records::pairs_for(const Ghosts& ghosts, int numbers) {
  return (numbers + 1) / 2 * stride_for(ghosts.item_count);
}

void Records::update_ghosts() {
  halo_.synchronize(memory_);
  if (positions_ == 0) return;
  const RecordView records = view();
  const int dimension = dimension_;
  const int numbers = positions_ * dimension;
  for_each(
      memory_.queue(), "remap::shift", shifted_.read(), KOKKOS_LAMBDA(const ShiftedItem& image) {
        for (int n = 0; n < numbers; ++n)
          records.at(image.item, n) += static_cast<Real>(image.shift[n % dimension]);
      });
}

}  // namespace rankine::remap
