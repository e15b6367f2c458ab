// A loop whose kernel is written once, and computes a vector of items at a time on a CPU and one
// item in each thread on a GPU. Unlike a patch pass, it may follow any indices.
#pragma once

#include <array>
#include <string>

#include "accel/array_view.hpp"
#include "accel/simd/real2.hpp"
#include "accel/simd/transpose.hpp"
#include "accel/teams.hpp"

namespace rankine {

template <class T>
inline constexpr int lane_count = 1;
template <class T>
inline constexpr int lane_count<Lanes<T>> = Lanes<T>::count;

/// Neighbours are near each other in memory, but too irregularly for a CPU's own prefetcher. So a
/// loop that gathers an element asks for the one this much later, which it will gather soon.
inline constexpr Index gather_lead = 1024;

/// A row of a table that is stored in one array.
template <class S>
struct Row {
  ArrayView<S> table;
  std::size_t first;

  RANKINE_FUNCTION S& operator[](Index i) const {
    detail::check_index(table.data(), static_cast<long long>(first) + i, table.size());
    return (table.data() + first)[i];
  }
};

namespace detail {

/// An element of an ArrayView, a Row or a field's view.
template <class View>
RANKINE_FUNCTION auto& element(const View& view, Index i) {
  if constexpr (requires { view.array; })
    return view.array[i];
  else
    return view[i];
}

}  // namespace detail

/// An index for each lane of the number type T. The functions that it is given take one index, and
/// the views are those of `detail::element`.
template <class T>
struct Batch {
  using Number = T;
  static constexpr int size = lane_count<T>;
  std::array<Index, size> indices;

  /// The batch of consecutive indices from `first`.
  RANKINE_FUNCTION static Batch from(Index first) {
    Batch batch;
    RANKINE_UNROLL
    for (int lane = 0; lane < size; ++lane) batch.indices[lane] = first + lane;
    return batch;
  }

  /// The batch of `index_of(i)`.
  template <class IndexOf>
  RANKINE_FUNCTION Batch map(const IndexOf& index_of) const {
    Batch mapped;
    RANKINE_UNROLL
    for (int lane = 0; lane < size; ++lane) mapped.indices[lane] = index_of(indices[lane]);
    return mapped;
  }

  /// The batch that has the index of `others` in each lane where `test` is above zero.
  RANKINE_FUNCTION Batch replace_where_positive(const T& test, const Batch& others) const {
    if constexpr (size == 1) {
      return test > 0 ? others : *this;
    } else {
      Batch chosen;
      const auto bits = (test > T(0)).bits;
      RANKINE_UNROLL
      for (int lane = 0; lane < size; ++lane)
        chosen.indices[lane] = indices[lane] ^ ((indices[lane] ^ others.indices[lane]) &
                                                static_cast<Index>(bits[lane]));
      return chosen;
    }
  }

  /// The greatest `count_of(i)`.
  template <class CountOf>
  RANKINE_FUNCTION Index most(const CountOf& count_of) const {
    Index found = 0;
    RANKINE_UNROLL
    for (int lane = 0; lane < size; ++lane) found = greater<Index>(count_of(indices[lane]), found);
    return found;
  }

  /// The numbers `number_at(i)`.
  template <class NumberAt>
  RANKINE_FUNCTION T gather(const NumberAt& number_at) const {
    if constexpr (size == 1) {
      return number_at(indices[0]);
    } else {
      return gather_lanes(number_at, detail::LaneIndices());
    }
  }

  template <class View>
  RANKINE_FUNCTION std::array<T, 2> gather_pairs(const View& pairs) const {
    if constexpr (size > 1) prefetch((&detail::element(pairs, indices[0]))[gather_lead]);
    if constexpr (size == 1) {
      const Real2 pair = detail::element(pairs, indices[0]);
      return {pair.first, pair.second};
    } else if constexpr (size == 4) {
      // In this order no number crosses the halves of a register, which is slow without AVX-512.
      const auto even = detail::concatenate(join<0, 1>(pairs), join<2, 1>(pairs));
      const auto odd = detail::concatenate(join<1, 1>(pairs), join<3, 1>(pairs));
      return {T(RANKINE_SHUFFLE(even, odd, 0, 4, 2, 6)), T(RANKINE_SHUFFLE(even, odd, 1, 5, 3, 7))};
    } else {
      return unzipped(T(join<0, size / 2>(pairs)), T(join<size / 2, size / 2>(pairs)));
    }
  }

  /// Calls `store(i, vector)` for each lane.
  template <class Store>
  RANKINE_FUNCTION void scatter(const Vector3<T>& value, const Store& store) const {
    if constexpr (size == 1) {
      store(indices[0], value);
    } else {
      RANKINE_UNROLL
      for (int lane = 0; lane < size; ++lane)
        store(indices[lane],
              Real3{value.x.values[lane], value.y.values[lane], value.z.values[lane]});
    }
  }

  // The rest need consecutive indices, as the batch that a kernel is given has.

  template <class View>
  RANKINE_FUNCTION T load(const View& numbers) const {
    if constexpr (size == 1) {
      return static_cast<T>(*start_in(numbers));
    } else {
      return T::load(start_in(numbers));
    }
  }

  /// The batch of the indices that a table has for these ones.
  template <class View>
  RANKINE_FUNCTION Batch look_up(const View& table) const {
    Batch found;
    const Index* const first = start_in(table);
    RANKINE_UNROLL
    for (int lane = 0; lane < size; ++lane) found.indices[lane] = first[lane];
    return found;
  }

  template <class View>
  RANKINE_FUNCTION std::array<T, 2> load_pairs(const View& pairs) const {
    if constexpr (size == 1) {
      return gather_pairs(pairs);
    } else {
      const Real* const numbers = &start_in(pairs)->first;
      return unzipped(T::load(numbers), T::load(numbers + size));
    }
  }

  template <class View>
  RANKINE_FUNCTION void store(const View& numbers, const T& value) const {
    if constexpr (size == 1) {
      *start_in(numbers) = value;
    } else {
      value.store(start_in(numbers));
    }
  }

  template <class View>
  RANKINE_FUNCTION void store_pairs(const View& pairs, const T& first, const T& second) const {
    if constexpr (size == 1) {
      *start_in(pairs) = {first, second};
    } else {
      Real* const numbers = &start_in(pairs)->first;
      detail::zip<0>(first, second, detail::LaneIndices()).store(numbers);
      detail::zip<1>(first, second, detail::LaneIndices()).store(numbers + size);
    }
  }

 private:
  /// The address of the first lane's element. A debug build checks the last one's too.
  template <class View>
  RANKINE_FUNCTION auto* start_in(const View& view) const {
    detail::element(view, indices[0] + size - 1);
    return &detail::element(view, indices[0]);
  }

  template <class NumberAt, int... Lane>
  T gather_lanes(const NumberAt& number_at, std::integer_sequence<int, Lane...>) const {
    return T(typename T::Vector{number_at(indices[Lane])...});
  }

  template <int First, int Count, class View>
  auto join(const View& pairs) const {
    if constexpr (Count == 1) {
      typename detail::NativeVector<Real, 2 * Count>::Type pair;
      std::memcpy(&pair, &detail::element(pairs, indices[First]), sizeof pair);
      return pair;
    } else {
      return detail::concatenate(join<First, Count / 2>(pairs),
                                 join<First + Count / 2, Count / 2>(pairs));
    }
  }

  static std::array<T, 2> unzipped(const T& low, const T& high) {
    return {detail::unzip<0>(low, high, detail::LaneIndices()),
            detail::unzip<1>(low, high, detail::LaneIndices())};
  }
};

namespace detail {

inline constexpr Index items_per_block = 256;

template <class T, class Kernel>
__attribute__((flatten, noinline)) Index run_batches(const Kernel& shared_kernel, Index first,
                                                     Index end) {
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): no store can change a copy.
  const Kernel kernel = shared_kernel;
  for (; end - first >= Batch<T>::size; first += Batch<T>::size) kernel(Batch<T>::from(first));
  return first;
}

template <class Kernel, bool OnHost>
struct BatchLoop {
  Kernel kernel;
  Index count;

  RANKINE_FUNCTION void operator()(Index i) const {
    if constexpr (OnHost) {
      RANKINE_HOST_ONLY(
          const Index first = i * items_per_block;
          const Index end = first + lesser(count - first, Index{items_per_block});
          run_batches<Real>(kernel, run_batches<Lanes<Real>>(kernel, first, end), end);)
    } else {
      kernel(Batch<Real>{{i}});
    }
  }
};

}  // namespace detail

/// Queues `kernel(batch)` for batches that cover the indices below `count`. `Registers` is that of
/// LoopBounds.
template <unsigned Registers = all_registers, class Kernel>
void for_each_batch(const Queue& queue, const std::string& label, Index count,
                    const Kernel& kernel) {
  if (count == 0) return;
  dispatch(queue, [&]<class Space>(const Space& space) {
    const Index calls = is_host_space<Space> ? (count - 1) / detail::items_per_block + 1 : count;
    detail::launch_tuned<Registers>(queue, space, label, calls,
                                    detail::BatchLoop<Kernel, is_host_space<Space>>{kernel, count});
  });
}

}  // namespace rankine
