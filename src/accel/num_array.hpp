#pragma once

#include <array>
#include <cstring>
#include <limits>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "accel/array_view.hpp"
#include "accel/detail/buffer.hpp"
#include "accel/error.hpp"
#include "accel/loops.hpp"
#include "accel/scalar.hpp"
#include "accel/system/host_array.hpp"

namespace rankine {

/// An array of rank 1 to 4 that belongs to a queue. As with a Kokkos view, copies of a NumArray
/// share its elements, and `const` protects only the handle.
template <class T, int Rank = 1, class Layout = LayoutRight>
class NumArray {
  static_assert(1 <= Rank && Rank <= 4);
  static_assert(std::is_trivially_copyable_v<T>, "elements are moved as bytes");

 public:
  using Extents = std::array<Index, Rank>;

  /// An array of zeros. By default it is in the memory of the queue's Tuning.
  NumArray(Queue queue, std::string label, const Extents& extents,
           std::optional<Memory> memory = {})
      : NumArray(Uninitialised{}, std::move(queue), std::move(label), extents, memory) {
    if (reachable()) zero_bytes(queue_, data(), buffer_.size());
    if (!reachable() && size() > 0) std::memset(buffer_.data(), 0, buffer_.size());
    queue_.barrier();
  }

  // The next two constructors are templates so that a list in braces can only mean extents.
  template <std::same_as<Index> Size>
  NumArray(Queue queue, std::string label, Size size, std::optional<Memory> memory = {})
      : NumArray(std::move(queue), std::move(label), Extents{size}, memory) {
    static_assert(Rank == 1, "give an extent for each dimension");
  }

  /// A copy of values on the host.
  template <class Allocator>
  NumArray(Queue queue, std::string label, const std::vector<T, Allocator>& values,
           std::optional<Memory> memory = {})
      : NumArray(Uninitialised{}, std::move(queue), std::move(label),
                 Extents{static_cast<Index>(values.size())}, memory) {
    static_assert(Rank == 1, "give an extent for each dimension");
    copy_from(values);
  }

  const Queue& queue() const { return queue_; }
  const std::string& label() const { return label_; }
  Memory memory() const { return memory_; }
  Index extent(int dimension) const { return extents_[dimension]; }
  Index size() const { return static_cast<Index>(buffer_.size() / sizeof(T)); }
  double bytes() const { return static_cast<double>(buffer_.size()); }
  T* data() const { return static_cast<T*>(buffer_.data()); }

  ArrayView<const T, Rank, Layout> read() const { return view<const T>(); }
  ArrayView<T, Rank, Layout> write() const { return view<T>(); }

  void fill(const T& value) const {
    if (!reachable()) queue_.barrier();
    if (!reachable()) return static_cast<void>(std::fill_n(data(), size(), value));
    for_each(queue_, label_ + "::fill", Range(size()), Fill{data(), value});
  }

  /// Copies an array of the same extents, from any memory and any queue, and waits for the copy.
  void copy_from(const NumArray& other) const {
    if (other.extents_ != extents_) throw std::invalid_argument(label_ + ": extents differ");
    other.queue_.barrier();
    queue_.barrier();
    copy_and_wait(queue_.on_device() ? queue_ : other.queue_, data(), other.data(), size());
  }

  /// Copies values from the host, in memory order.
  template <class Allocator = std::allocator<T>>
  void copy_from(const std::vector<T, Allocator>& values) const {
    if (std::ssize(values) != size()) throw std::invalid_argument(label_ + ": sizes differ");
    upload_bytes(queue_, data(), values.data(), buffer_.size());
  }

  /// The first `count` elements in memory order, once the queue has finished with them.
  std::vector<T> to_host(std::optional<Index> count = {}) const {
    std::vector<T> values(lesser(count.value_or(size()), size()));
    copy_and_wait(queue_, values.data(), data(), values.size());
    return values;
  }

  /// The last element, once the queue has finished with it.
  T last() const {
    T value;
    copy_and_wait(queue_, &value, data() + size() - 1, 1);
    return value;
  }

  /// Copies all elements to an array of the same size on the host, and waits for the copy.
  void copy_to(std::span<T> values) const {
    if (std::ssize(values) != size()) throw std::invalid_argument(label_ + ": sizes differ");
    copy_and_wait(queue_, values.data(), data(), values.size());
  }

  /// As `to_host`, but faster for a large array.
  HostArray<T> to_host_array() const {
    HostArray<T> values(size());
    if (queue_.on_device()) map_pages(values.data(), buffer_.size());
    copy_to(values);
    return values;
  }

  /// Keeps each element whose indices are still in range. New ones are zero. This handle moves to
  /// a new allocation; earlier copies keep the old one.
  void resize(const Extents& extents) {
    NumArray resized(queue_, label_, extents, memory_);
    // The elements are copied in contiguous runs along the fastest index. The loop counts through
    // the kept elements with one flat index, and converts it to an offset in each array.
    const auto order = [](int i) { return std::is_same_v<Layout, LayoutLeft> ? i : Rank - 1 - i; };
    Extents kept{};
    for (int d = 0; d < Rank; ++d) kept[d] = lesser(extents[d], extents_[d]);
    const std::size_t run = kept[order(0)];
    for (std::size_t first = 0; first < count(kept); first += run) {
      std::size_t rest = first, from = 0, to = 0, from_stride = 1, to_stride = 1;
      for (int i = 0; i < Rank; ++i) {
        const int d = order(i);
        from += rest % kept[d] * std::exchange(from_stride, from_stride * extents_[d]);
        to += rest % kept[d] * std::exchange(to_stride, to_stride * extents[d]);
        rest /= kept[d];
      }
      copy_bytes(queue_, resized.data() + to, data() + from, run * sizeof(T));
    }
    queue_.barrier();
    *this = resized;
  }

  struct Fill {
    T* data;
    T value;
    RANKINE_FUNCTION void operator()(Index i) const { data[i] = value; }
  };

 private:
  struct Uninitialised {};
  NumArray(Uninitialised, Queue queue, std::string label, const Extents& extents,
           std::optional<Memory> memory)
      : queue_(std::move(queue)),
        label_(std::move(label)),
        extents_(extents),
        memory_(memory.value_or(queue_.runner().tuning().memory)),
        buffer_(queue_.backend(), memory_, label_, count(extents) * sizeof(T)) {}

  static std::size_t count(const Extents& extents) {
    std::size_t product = 1;
    for (const Index extent : extents) {
      product *= extent;
      if (extent < 0 || product > std::numeric_limits<Index>::max()) {
        throw std::length_error("an array holds from 0 to 2147483647 elements");
      }
    }
    return product;
  }

  static void copy_and_wait(const Queue& queue, T* to, const T* from, std::size_t count) {
    copy_bytes(queue, to, from, count * sizeof(T));
    queue.barrier();
  }

  /// Whether the queue's kernels can access the elements.
  bool reachable() const { return !queue_.on_device() || memory_ != Memory::host; }

  template <class Element>
  ArrayView<Element, Rank, Layout> view() const {
    using View = ArrayView<Element, Rank, Layout>;
    const auto make = [&](auto... extents) {
      return View(typename View::KokkosView(data(), static_cast<std::size_t>(extents)...));
    };
    return std::apply(make, extents_);
  }

  Queue queue_;
  std::string label_;
  Extents extents_;
  Memory memory_;
  Buffer buffer_;
};

}  // namespace rankine
