// Lists on the device. Those of `Slice` consecutive items are padded to one length and interleaved,
// so that a batch of items reads entry e of all its lists at once. That is the sliced ELLPACK
// format. With one item in a slice it is the compressed sparse row format, which has no padding.
#pragma once

#include <string>

#include "accel/num_array.hpp"
#include "accel/simd/batch.hpp"
#include "accel/system/host_loops.hpp"
#include "mesh/lists.hpp"

namespace rankine {

/// Such a slice fills the widest vector of a CPU, so no batch spans two of them.
inline constexpr Index batch_slice = 64 / sizeof(Real);

/// A kernel captures this instead of a Connectivity: `for (const Cell cell : node_cells[node])`.
template <class From, class To, Index Slice = 1>
struct ConnectivityView {
  ArrayView<const Index> starts;  ///< The first entry of each slice.
  ArrayView<const To> values;

  RANKINE_FUNCTION std::span<const To> operator[](From item) const {
    static_assert(Slice == 1, "interleaved lists are read by their entries");
    const Index first = starts[item.index];
    return {values.data() + first, static_cast<std::size_t>(starts[item.index + 1] - first)};
  }

  /// Calls `use(read(entries))` for each entry of a batch's lists in turn. It reads a group of them
  /// before it uses any, so that a GPU thread waits for memory only once. The lists must be padded
  /// to whole groups.
  template <int Group, class T, class Read, class Use>
  RANKINE_FUNCTION void for_each_entry(const Batch<T>& items, const Read& read,
                                       const Use& use) const {
    const Index slice = items.indices[0] / Slice;
    const Index place = items.indices[0] % Slice;
    RANKINE_KEEP_ROLLED
    for (Index row = starts[slice], end = starts[slice + 1]; row < end; row += Group * Slice) {
      std::array<decltype(read(items)), Group> found;
      RANKINE_UNROLL
      for (int i = 0; i < Group; ++i) found[i] = read(Batch<T>::from(row + i * Slice + place));
      RANKINE_UNROLL
      for (int i = 0; i < Group; ++i) use(found[i]);
    }
  }
};

/// A list of To for each From, in a queue's memory.
template <class From, class To, Index Slice = 1>
class Connectivity {
 public:
  Connectivity(const Queue& queue, const std::string& label, const Lists<To>& lists)
    requires(Slice == 1)
      : starts_(queue, label + "::starts", lists.starts), values_(queue, label, lists.values) {}

  /// The lists have the lengths of `shape`'s, padded to whole groups. `entry(item, e)` gives their
  /// values, and their padding.
  template <class Value, class Entry>
  Connectivity(const Queue& queue, const std::string& label, const Lists<Value>& shape, int group,
               const Entry& entry)
      : starts_(queue, label + "::starts", find_starts(shape, group)),
        values_(tabulate(label, shape.size(), entry)) {}

  /// Another value for each entry of the lists of that many items.
  template <class Entry>
  NumArray<To> tabulate(const std::string& label, Index items, const Entry& entry) const {
    const HostArray<Index> starts = starts_.to_host_array();
    HostArray<To> entries(starts.back());
    for_each_on_host("lists::slices", Blocks(starts.size() - 1, 1024), [&](Index slice) {
      for (Index i = 0; i < starts[slice + 1] - starts[slice]; ++i)
        entries[starts[slice] + i] = entry(lesser(slice * Slice + i % Slice, items - 1), i / Slice);
    });
    return {starts_.queue(), label, entries};
  }

  ConnectivityView<From, To, Slice> read() const { return {starts_.read(), values_.read()}; }
  Lists<To> to_host() const
    requires(Slice == 1)
  {
    return {starts_.to_host_array(), values_.to_host_array()};
  }
  double bytes() const { return starts_.bytes() + values_.bytes(); }

 private:
  template <class Value>
  static HostArray<Index> find_starts(const Lists<Value>& lists, int group) {
    const Index slices = (lists.size() + Slice - 1) / Slice;
    HostArray<Index> starts = tabulate_on_host("lists::slices", slices + 1, [&](Index slice) {
      Index longest = 0;
      for (Index n = slice * Slice; n < lesser((slice + 1) * Slice, lists.size()); ++n)
        longest = greater(lists.starts[n + 1] - lists.starts[n], longest);
      return (longest + group - 1) / group * group * Slice;
    });
    counts_to_offsets("lists::slices", starts);
    return starts;
  }

  NumArray<Index> starts_;
  NumArray<To> values_;
};

}  // namespace rankine
