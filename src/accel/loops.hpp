#pragma once

#include <string>

#include "accel/detail/spaces.hpp"
#include "accel/profile.hpp"
#include "accel/range.hpp"

namespace rankine {

/// The launch bounds that leave each thread of a GPU about this many registers. With fewer, more
/// threads are resident to hide each other's waits. CUDA shares 65536 among a block's threads, and
/// gives each at most 255. HIP takes the least number of waves on a SIMD unit.
template <unsigned Registers>
#ifdef KOKKOS_ENABLE_HIP
using LoopBounds = Kokkos::LaunchBounds<loop_threads, 256 / Registers>;
#else
using LoopBounds = Kokkos::LaunchBounds<65536 / Registers / 128 * 128, 1>;
#endif
inline constexpr unsigned all_registers = 255;

template <unsigned Registers = all_registers, class Space>
auto range_policy(const Space& space, Index count) {
  using Bounds = LoopBounds<Registers>;
  return light_weight(
      Kokkos::RangePolicy<Space, Kokkos::IndexType<Index>, Bounds>(space, 0, count));
}

namespace detail {

template <class Items, class Body>
struct Loop {
  Items items;
  Body body;
  RANKINE_FUNCTION void operator()(Index i) const { body(items[i]); }
};

template <class Kernel>
struct BlockLoop {
  Kernel kernel;
  Index count;
  template <class Block>
  RANKINE_FUNCTION void operator()(const Block& block) const {
    const unsigned i = block.league_rank() * unsigned(block.team_size()) + block.team_rank();
    if (i < unsigned(count)) kernel(static_cast<Index>(i));
  }
};

/// Queues `kernel(i)` for every i below `count`, in blocks of the size that the queue's Tuning
/// names, if any. That takes a policy of teams, since Kokkos itself chooses the blocks of a range.
/// On AMD GPUs it costs about 12 registers, so a range stays the default.
template <unsigned Registers = all_registers, class Space, class Kernel>
void launch_tuned(const Queue& queue, const Space& space, const std::string& label, Index count,
                  const Kernel& kernel) {
  if constexpr (!is_host_space<Space>) {
    if (const int threads = queue.runner().tuning().block_size; threads > 0) {
      const Kokkos::TeamPolicy<Space, LoopBounds<Registers>> blocks(
          space, (count - 1) / threads + 1, threads);
      return Kokkos::parallel_for(label, light_weight(blocks), BlockLoop<Kernel>{kernel, count});
    }
  }
  Kokkos::parallel_for(label, range_policy<Registers>(space, count), kernel);
}

template <class Body>
struct NestedLoop {
  Range first, second, third;
  Body body;
  RANKINE_FUNCTION void operator()(Index i, Index j) const {
    if constexpr (std::is_invocable_v<Body, Index, Index>) body(first[i], second[j]);
  }
  RANKINE_FUNCTION void operator()(Index i, Index j, Index k) const {
    if constexpr (std::is_invocable_v<Body, Index, Index, Index>) {
      body(first[i], second[j], third[k]);
    }
  }
};

template <class Kernel, class... Counts>
void launch_nested(const Queue& queue, const std::string& label, const Kernel& kernel,
                   Counts... counts) {
  if (((counts == 0) || ...)) return;
  dispatch(queue, [&]<class Space>(const Space& space) {
    using Order = Kokkos::Rank<sizeof...(counts), Kokkos::Iterate::Right, Kokkos::Iterate::Right>;
    using Policy = Kokkos::MDRangePolicy<Space, Order, Kokkos::IndexType<Index>>;
    using Corner = typename Policy::point_type;
    Kokkos::parallel_for(label, Policy(space, Corner{}, Corner{counts...}), kernel);
  });
}

}  // namespace detail

/// Queues `body(item)` for every item.
template <Sequence Items, class Body>
void for_each(const Queue& queue, const std::string& label, const Items& items, const Body& body) {
  if (items.size() == 0) return;
  const detail::Loop<Items, Body> kernel{items, body};
  dispatch(queue, [&](const auto& space) {
    Kokkos::parallel_for(label, range_policy(space, items.size()), kernel);
  });
}

/// The same, as a stage of its own, whose blocks a Tuning may choose. `Registers` is that of
/// LoopBounds.
template <unsigned Registers = all_registers, Sequence Items, class Body>
void for_each(const Stage& stage, const Items& items, const Body& body) {
  if (items.size() == 0) return;
  const detail::Loop<Items, Body> kernel{items, body};
  dispatch(stage.queue(), [&](const auto& space) {
    detail::launch_tuned<Registers>(stage.queue(), space, stage.name(), items.size(), kernel);
  });
}

/// Queues `body(i, j)` for every pair.
template <class Body>
void for_each(const Queue& queue, const std::string& label, Range i, Range j, const Body& body) {
  static_assert(std::is_invocable_v<Body, Index, Index>);
  detail::launch_nested(queue, label, detail::NestedLoop<Body>{i, j, Range(0), body}, i.size(),
                        j.size());
}

/// Queues `body(i, j, k)` for every triple.
template <class Body>
void for_each(const Queue& queue, const std::string& label, Range i, Range j, Range k,
              const Body& body) {
  static_assert(std::is_invocable_v<Body, Index, Index, Index>);
  detail::launch_nested(queue, label, detail::NestedLoop<Body>{i, j, k, body}, i.size(), j.size(),
                        k.size());
}

}  // namespace rankine
