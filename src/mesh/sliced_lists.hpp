// Lists on the device, as in connectivity.hpp, but for batches. There is one for each node, laid
// out so that a batch of nodes reads entry e of all its lists at once. This is the sliced ELLPACK
// format: the lists of a slice of consecutive nodes are padded to one length, and interleaved.
#pragma once

#include "accel/num_array.hpp"
#include "accel/simd/batch.hpp"
#include "accel/system/host_loops.hpp"
#include "mesh/lists.hpp"

namespace rankine {

/// A slice fills the widest vector of a CPU, so no batch spans two of them.
inline constexpr Index slice_nodes = 64 / sizeof(Real);

/// Where the entries of the lists are. A kernel captures this instead of Slices.
struct SliceView {
  ArrayView<const Index> starts;  ///< The first entry of each slice.

  template <class T>
  RANKINE_FUNCTION Index padded_length(const Batch<T>& nodes) const {
    const Index slice = nodes.indices[0] / slice_nodes;
    return (starts[slice + 1] - starts[slice]) / slice_nodes;
  }

  /// Entry e of each node's list. Consecutive nodes have consecutive entries.
  template <class T>
  RANKINE_FUNCTION Batch<T> entries(const Batch<T>& nodes, Index e) const {
    const Index node = nodes.indices[0];
    return Batch<T>::from(starts[node / slice_nodes] + e * slice_nodes + node % slice_nodes);
  }

  /// Calls `use(read(entries))` for each entry in turn. It reads a group of them before it uses
  /// any, so that a GPU thread waits for memory only once. The lists must be padded to whole
  /// groups.
  template <int Group, class T, class Read, class Use>
  RANKINE_FUNCTION void for_each_entry(const Batch<T>& nodes, const Read& read,
                                       const Use& use) const {
    RANKINE_KEEP_ROLLED
    for (Index e = 0, length = padded_length(nodes); e < length; e += Group) {
      std::array<decltype(read(nodes)), Group> found;
      RANKINE_UNROLL
      for (int i = 0; i < Group; ++i) found[i] = read(entries(nodes, e + i));
      RANKINE_UNROLL
      for (int i = 0; i < Group; ++i) use(found[i]);
    }
  }
};

class Slices {
 public:
  template <class Value>
  Slices(const Queue& queue, const std::string& label, const Lists<Value>& lists, int group)
      : starts_(queue, label + "::starts", find_starts(lists, group)) {}

  SliceView view() const { return {starts_.read()}; }

  /// The array of `entry(node, e)`, which must also give the padding after a list's end.
  template <class Entry>
  NumArray<Index> tabulate(const std::string& label, Index nodes, const Entry& entry) const {
    const HostArray<Index> starts = starts_.to_host_array();
    HostArray<Index> entries(starts.back());
    for_each_on_host("lists::slices", Blocks(starts.size() - 1, 1024), [&](Index slice) {
      for (Index i = 0; i < starts[slice + 1] - starts[slice]; ++i) {
        const Index node = lesser(slice * slice_nodes + i % slice_nodes, nodes - 1);
        entries[starts[slice] + i] = entry(node, i / slice_nodes);
      }
    });
    return {starts_.queue(), label, entries};
  }

 private:
  template <class Value>
  static HostArray<Index> find_starts(const Lists<Value>& lists, int group) {
    const Index slices = (lists.size() + slice_nodes - 1) / slice_nodes;
    HostArray<Index> starts = tabulate_on_host("lists::slices", slices + 1, [&](Index slice) {
      Index longest = 0;
      for (Index n = slice * slice_nodes; n < lesser((slice + 1) * slice_nodes, lists.size()); ++n)
        longest = greater(lists.starts[n + 1] - lists.starts[n], longest);
      return (longest + group - 1) / group * group * slice_nodes;
    });
    counts_to_offsets("lists::slices", starts);
    return starts;
  }

  NumArray<Index> starts_;
};

}  // namespace rankine
