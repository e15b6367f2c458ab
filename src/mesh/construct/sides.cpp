#include "mesh/construct/sides.hpp"

#include <bit>
#include <utility>

#include "accel/system/host_loops.hpp"
#include "comm/route.hpp"

namespace rankine {
namespace {

using SideKey = std::array<Index, 4>;

/// The side's distinct nodes in ascending order. The largest is repeated to fill the key.
SideKey side_key(int dimension, const Corners& corners, int side) {
  const auto& at = side_corners(dimension, side);
  SideKey key{corners[at[0]].index, corners[at[1]].index, corners[at[2]].index,
              corners[at[3]].index};
  const auto order = [&](int i, int j) {
    const Index low = std::min(key[i], key[j]);
    key[j] = std::max(key[i], key[j]);
    key[i] = low;
  };
  order(0, 1), order(2, 3), order(0, 2), order(1, 3), order(1, 2);
  if (key[1] == key[2]) key[2] = key[3];
  if (key[0] == key[1]) key[1] = std::exchange(key[2], key[3]);
  return key;
}

/// A hash table of the sides that are still waiting for the side that they meet.
class SideMatcher {
 public:
  SideMatcher(int dimension, std::size_t expected_sides)
      : dimension_(dimension),
        buckets_(std::bit_ceil(expected_sides + 2), end_of_chain),
        shift_(64 - std::countr_zero(buckets_.size())) {
    waiting_.reserve(expected_sides);
  }

  /// Returns the index of the earlier side that this one meets, or one of the two constants.
  Index add(const SideKey& key, Index index) {
    if (key[dimension_ - 2] == key[dimension_ - 1]) return collapsed_side;
    const auto word = [&](int i) { return std::uint64_t{1} * key[i] << 32 | key[i + 1]; };
    Index& bucket =
        buckets_[(word(0) * 0x9e3779b97f4a7c15 + word(2) * 0xbf58476d1ce4e5b9) >> shift_];
    for (Index* link = &bucket; *link != end_of_chain; link = &waiting_[*link].next) {
      Entry& entry = waiting_[*link];
      if (!std::ranges::equal(entry.key, key, [](Index a, Index b) { return a == b; })) continue;
      entry.next = std::exchange(free_, std::exchange(*link, entry.next));
      return entry.side;
    }
    if (free_ == end_of_chain) {
      free_ = static_cast<Index>(waiting_.size());
      waiting_.push_back({{}, 0, end_of_chain});
    }
    Entry& entry = waiting_[free_];
    const Index slot = std::exchange(free_, entry.next);
    entry = {key, index, std::exchange(bucket, slot)};
    return unmatched_side;
  }

 private:
  static constexpr Index end_of_chain = -1;
  struct Entry {
    SideKey key;
    Index side;
    Index next;  ///< The next entry of its bucket, or of the free entries.
  };

  int dimension_;
  std::vector<Index> buckets_;
  int shift_;
  std::vector<Entry> waiting_;
  Index free_ = end_of_chain;
};

/// A block of cells along the curve is compact, so most of its sides meet within it. This returns
/// all that do not, and a few that do. Two sides with the same nodes have the same hash, so they
/// cancel in the exclusive or of their bucket. The chance that other hashes cancel is 2⁻⁶⁴.
std::vector<CellSide> find_candidates(int dimension, std::span<const Corners> cells, Index first,
                                      Index end) {
  const int sides = side_count(dimension);
  std::vector<std::uint64_t> buckets(1 << 16);
  std::vector<std::uint16_t> bucket_of_side(std::size_t{1} * (end - first) * sides);
  auto bucket = bucket_of_side.begin();
  for (Index cell = first; cell < end; ++cell) {
    std::array<std::uint64_t, max_corners> of_node{};
    for (int k = 0; k < max_corners; ++k) of_node[k] = mix_bits(cells[cell][k].index + 1);
    for (int side = 0; side < sides; ++side) {
      const auto& at = side_corners(dimension, side);
      const std::uint64_t edge = of_node[at[0]] + of_node[at[1]];
      const std::uint64_t hash =
          mix_bits(dimension == 2 ? edge : edge + of_node[at[2]] + of_node[at[3]]);
      *bucket = hash % buckets.size();
      buckets[*bucket++] ^= hash;
    }
  }
  std::vector<CellSide> candidates;
  bucket = bucket_of_side.begin();
  for (Index cell = first; cell < end; ++cell) {
    for (int side = 0; side < sides; ++side) {
      if (buckets[*bucket++] != 0) candidates.push_back({{cell}, side});
    }
  }
  return candidates;
}

}  // namespace

std::vector<Index> match_sides(int dimension, std::span<const Corners> cells) {
  std::vector<Index> partners(cells.size() * max_sides, collapsed_side);
  SideMatcher matcher(dimension, cells.size());
  for (Index cell = 0; cell < std::ssize(cells); ++cell) {
    for (int side = 0; side < side_count(dimension); ++side) {
      const Index index = cell * max_sides + side;
      partners[index] = matcher.add(side_key(dimension, cells[cell], side), index);
      if (partners[index] >= 0) partners[partners[index]] = index;
    }
  }
  return partners;
}

HostArray<CellSide> unmatched_sides(int dimension, std::span<const Corners> cells) {
  const char* const label = "mesh::sides";
  const Blocks blocks(cells.size());
  std::vector<std::vector<CellSide>> of_blocks(blocks.count());
  run_tasks(label, blocks.count(), [&](Index block) {
    of_blocks[block] = find_candidates(dimension, cells, blocks.first(block), blocks.end(block));
  });
  const HostArray<CellSide> candidates = concatenate(label, of_blocks);
  const auto key_at = [&](Index i) {
    return side_key(dimension, cells[candidates[i].cell.index], candidates[i].side);
  };

  // Sides that meet have the same lowest node, so that node can decide which task matches them.
  const auto task_of = tabulate_on_host(label, candidates.size(), [&](Index i) {
    return static_cast<std::uint8_t>(mix_bits(key_at(i)[0] / 1024) % host_threads());
  });
  HostArray<std::uint8_t> unmatched(candidates.size());
  run_tasks(label, host_threads(), [&](Index task) {
    SideMatcher matcher(dimension, candidates.size() / (4 * host_threads()));
    for (Index i = 0; i < std::ssize(candidates); ++i) {
      if (task_of[i] != task) continue;
      const Index partner = matcher.add(key_at(i), i);
      unmatched[i] = partner == unmatched_side ? 1 : 0;
      if (partner >= 0) unmatched[partner] = 0;
    }
  });
  const HostArray<Index> found = indices_where(label, unmatched);
  return tabulate_on_host(label, found.size(), [&](Index i) { return candidates[found[i]]; });
}

}  // namespace rankine
