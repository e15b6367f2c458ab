// Plans where a GPU team keeps a patch's numbers in its scratch memory.
//
// Eight neighbouring threads can access scratch (shared) memory at once only if they use different
// banks, and its speed limits the kernel. So each slot gets one of eight colours, such that the
// same corner of eight neighbouring cells has eight different colours, and all data of a slot goes
// in the bank of its colour. If a mesh allows no such colouring, bank conflicts make the plan
// slower, but it is still correct.
#pragma once

#include <cstdint>
#include <vector>

#include "mesh/patch/plan/patch_list.hpp"

namespace rankine {

inline constexpr int bank_count = 8;
inline constexpr int slots_per_thread = 3;  ///< The maximum number of slots for one thread.

/// A node whose inputs a thread copies to scratch memory.
class alignas(8) NodeLoad {
 public:
  NodeLoad() = default;
  /// The row is negative in padding entries.
  NodeLoad(Node node, int row, bool is_new) : node_(node), bits_(2 * row + (is_new ? 1 : 0)) {}

  RANKINE_FUNCTION Node node() const { return node_; }
  RANKINE_FUNCTION int row() const { return bits_ >> 1; }
  /// Whether the node is one of the patch's `new_nodes`.
  RANKINE_FUNCTION bool is_new() const { return (bits_ & 1) != 0; }

 private:
  Node node_;
  int bits_;
};

/// The first offset and the number of a slot's terms, which are in the order of their cells. Both
/// are packed in one word, since compilers would split smaller fields.
class TermRun {
 public:
  TermRun() = default;
  TermRun(int first_offset, int count) : bits_(first_offset | count << 16) {}

  RANKINE_FUNCTION int first_offset() const { return bits_ & 0xffff; }
  RANKINE_FUNCTION int count() const { return bits_ >> 16; }

 private:
  int bits_;
};

/// A term takes `term_chunks` entries of one bank. This returns the offset of a slot's next term,
/// which follows in the same bank, or after the end of that bank, starts the next bank.
RANKINE_FUNCTION int next_offset(int offset, int offset_count, int term_chunks) {
  const int below = offset + term_chunks * bank_count;
  return below < offset_count ? below : below - offset_count + 1;
}

struct ThreadPlan {
  ThreadPlan() = default;
  ThreadPlan(const Mesh& mesh, const std::vector<Patch>& patches, int term_chunks);

  // Each of these four sizes is large enough for every patch.
  int threads = 0;  ///< Enough for the cells and for the slots, of which a thin patch has many.
  int stride = 0;
  int row_count = 0;
  int offset_count = 0;

  // These two are padded to `stride` entries for each patch, so that a team can find its entries
  // without first reading the Patch.
  HostArray<NodeLoad> loads;  ///< Within a patch, they are in the order of their nodes.
  HostArray<TermRun> runs;    ///< Within a patch, the longest runs come first.

  HostArray<Index> sum_of_slot;          ///< The index of each slot's run, without the padding.
  HostArray<std::uint16_t> corner_rows;  ///< Indexed by cell, then corner.
  HostArray<std::uint16_t> corner_offsets;
};

}  // namespace rankine
