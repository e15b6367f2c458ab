// Lists on the device. Those of `Slice` consecutive items are padded to one length and interleaved,
// so that a batch of items reads entry e of all its lists at once. That is the sliced ELLPACK
// format. With one item in a slice it is the compressed sparse row format, which has no padding.
#pragma once

#include <string>

#include "accel/scan.hpp"
#include "accel/simd/batch.hpp"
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

  /// Where entry e of an item's list is among the values.
  RANKINE_FUNCTION Index entry(From item, Index e) const {
    return starts[item.index / Slice] + e * Slice + item.index % Slice;
  }
  RANKINE_FUNCTION Index padded_length(From item) const {
    return (starts[item.index / Slice + 1] - starts[item.index / Slice]) / Slice;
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

/// Where each slice starts, if the lists have these lengths and are padded to whole groups.
NumArray<Index> slice_starts(const std::string& label, const NumArray<Index>& lengths, Index slice,
                             int group);

/// A list of To for each From, in a queue's memory.
template <class From, class To, Index Slice = 1>
class Connectivity {
 public:
  Connectivity(const Queue& queue, const std::string& label, const Lists<To>& lists)
    requires(Slice == 1)
      : starts_(queue, label + "::starts", lists.starts), values_(queue, label, lists.values) {}

  /// Makes room for lists of these lengths, padded to whole groups. A kernel then fills `values`.
  Connectivity(const std::string& label, const NumArray<Index>& lengths, int group)
      : starts_(slice_starts(label + "::starts", lengths, Slice, group)),
        values_(lengths.queue(), label, starts_.last()) {}

  const NumArray<To>& values() const { return values_; }
  ConnectivityView<From, To, Slice> read() const { return {starts_.read(), values_.read()}; }
  /// Slices stay interleaved.
  Lists<To> to_host() const { return {starts_.to_host_array(), values_.to_host_array()}; }
  double bytes() const { return starts_.bytes() + values_.bytes(); }

 private:
  NumArray<Index> starts_;
  NumArray<To> values_;
};

}  // namespace rankine
