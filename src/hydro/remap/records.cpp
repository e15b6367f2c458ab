#include "hydro/remap/records.hpp"

namespace rankine::remap {

struct ShiftPositions {
  ArrayView<const ShiftedItem> shifted;
  RecordView records;
  int positions;
  int dimension;

  RANKINE_FUNCTION void operator()(Index i) const {
    for (int n = 0; n < positions * dimension; ++n)
      records.at(shifted[i].item, n) += static_cast<Real>(shifted[i].shift[n % dimension]);
  }
};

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

NumArray<Real2> room_for(const Queue& queue, const std::string& label, Index pairs,
                         const NumArray<Real2>* memory) {
  return memory != nullptr && memory->size() >= pairs ? *memory
                                                      : NumArray<Real2>(queue, label, pairs);
}

}  // namespace

Records::Records(const Queue& queue, const Communicator& comm, const std::string& label,
                 const Ghosts& ghosts, int numbers, int positions, int dimension,
                 const NumArray<Real2>* memory)
    : stride_(stride_for(ghosts.item_count)),
      positions_(positions),
      dimension_(dimension),
      bytes_(static_cast<double>(sizeof(Real)) * numbers * ghosts.item_count),
      memory_(room_for(queue, label, pairs_for(ghosts, numbers), memory)),
      halo_(queue, comm, label, for_each_array(ghosts.plan, (numbers + 1) / 2, stride_)),
      shifted_(queue, label + "::shifted",
               positions > 0 ? ghosts.shifted : std::vector<ShiftedItem>()) {}

Index Records::pairs_for(const Ghosts& ghosts, int numbers) {
  return (numbers + 1) / 2 * stride_for(ghosts.item_count);
}

void Records::update_ghosts() {
  halo_.synchronize(memory_);
  for_each(memory_.queue(), "remap::shift", Range(shifted_.size()),
           ShiftPositions{shifted_.read(), view(), positions_, dimension_});
}

}  // namespace rankine::remap
