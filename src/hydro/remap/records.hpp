// The remap's work arrays. Each item has a record of several numbers, which are stored in pairs,
// with an array for each pair. Both a GPU and a CPU's vectors gather neighbours' numbers fastest in
// that form.
#pragma once

#include "mesh/topology.hpp"

namespace rankine::remap {

/// Some consecutive numbers of a batch's records, indexed as in the whole record.
template <class T, int First, int Count>
struct Numbers {
  static constexpr int first_pair = First / 2;
  static constexpr int pair_count = (First + Count + 1) / 2 - first_pair;
  std::array<std::array<T, 2>, pair_count> pairs;

  RANKINE_FUNCTION const T& operator[](int n) const { return pairs[n / 2 - first_pair][n % 2]; }
  template <int D>
  RANKINE_FUNCTION Vector<T, D> vector(int first) const {
    return Vector<T, D>::of([&](int i) { return (*this)[first + i]; });
  }
};

/// A kernel captures this instead of Records.
struct RecordView {
  ArrayView<Real2> pairs;
  Index stride;

  RANKINE_FUNCTION Row<Real2> array(int pair) const {
    return {pairs, std::size_t{1} * pair * stride};
  }
  RANKINE_FUNCTION Real& at(Index item, int n) const {
    Real2& pair = array(n / 2)[item];
    return n % 2 == 0 ? pair.first : pair.second;
  }

  template <int First, int Count, class T>
  RANKINE_FUNCTION Numbers<T, First, Count> gather(const Batch<T>& items) const {
    Numbers<T, First, Count> numbers;
    RANKINE_UNROLL
    for (int p = 0; p < numbers.pair_count; ++p)
      numbers.pairs[p] = items.gather_pairs(array(First / 2 + p));
    return numbers;
  }

  // These two need a batch of consecutive items.

  template <int First, int Count, class T>
  RANKINE_FUNCTION Numbers<T, First, Count> load(const Batch<T>& items) const {
    Numbers<T, First, Count> numbers;
    RANKINE_UNROLL
    for (int p = 0; p < numbers.pair_count; ++p)
      numbers.pairs[p] = items.load_pairs(array(First / 2 + p));
    return numbers;
  }

  /// Stores `number(n)` as each of the first Count numbers.
  template <int Count, class T, class Number>
  RANKINE_FUNCTION void store(const Batch<T>& items, const Number& number) const {
    RANKINE_UNROLL
    for (int n = 0; n < Count; n += 2)
      items.store_pairs(array(n / 2), number(n), n + 1 < Count ? number(n + 1) : T(0));
  }
};

/// Records for a rank's items and its ghosts.
class Records {
 public:
  /// The records lie in `scratch`, if that is given. Their first `positions` vectors are positions,
  /// which a periodic boundary shifts.
  Records(const Communicator& comm, const std::string& label, const Ghosts& ghosts, int numbers,
          const std::optional<NumArray<Real2>>& scratch = {}, int positions = 0, int dimension = 0);

  /// The memory that such records take.
  static Index pairs_for(const Ghosts& ghosts, int numbers);

  RecordView view() const { return {memory_.write(), stride_}; }
  double bytes() const { return bytes_; }

  /// Copies the ghosts' records from their sources. Collective.
  void update_ghosts();

 private:
  Index stride_;
  int positions_;
  int dimension_;
  double bytes_;
  NumArray<Real2> memory_;
  Halo<Real2> halo_;
  NumArray<ShiftedItem> shifted_;
};

}  // namespace rankine::remap
