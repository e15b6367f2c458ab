// The self-test covers the primitives at every size; these tests cover the remaining edge cases.

#include <gtest/gtest.h>

#include "accel/atomics.hpp"
#include "accel/filter.hpp"

namespace rankine {
namespace {

TEST(AccelNumArray, ResizeKeepsElementsAtTheirIndices) {
  const Queue queue;
  NumArray<int, 2, LayoutRight> rows(queue, "test::rows", {2, 3});
  NumArray<int, 2, LayoutLeft> columns(queue, "test::columns", {2, 3});
  rows.copy_from(std::vector{1, 2, 3, 4, 5, 6});
  columns.copy_from(std::vector{1, 4, 2, 5, 3, 6});
  rows.resize({3, 2});
  columns.resize({3, 2});
  EXPECT_EQ(rows.to_host(), (std::vector{1, 2, 4, 5, 0, 0}));
  EXPECT_EQ(columns.to_host(), (std::vector{1, 4, 0, 2, 5, 0}));
}

TEST(AccelNumArray, CopiesBetweenAllBackEndsAliveAtOnce) {
  std::vector<NumArray<int>> arrays;
  for (const Backend backend : built_backends())
    arrays.emplace_back(Queue(Runner(backend)), "test::copy", 3);
  arrays.back().fill(7);
  for (const auto& array : arrays) {
    if (&array != &arrays.back()) array.copy_from(arrays.back());
    EXPECT_EQ(array.to_host(), (std::vector{7, 7, 7}));
  }
}

TEST(AccelNumArray, RefusesImpossibleSizes) {
  const Queue queue;
  EXPECT_THROW(NumArray<int>(queue, "test::negative", -1), std::length_error);
  EXPECT_THROW((NumArray<char, 2>(queue, "test::huge", {1 << 16, 1 << 16})), std::length_error);
  EXPECT_THROW(NumArray<int>(queue, "test::a", 2).copy_from(NumArray<int>(queue, "test::b", 3)),
               std::invalid_argument);
}

TEST(AccelNumArray, ReadViewsAreReadOnly) {
  const NumArray<int> array(Queue(), "test::view", 4);
  static_assert(std::is_same_v<decltype(array.read()(0)), const int&>);
  EXPECT_EQ(array.write().kokkos_view().data(), array.data());
}

#ifndef NDEBUG
TEST(AccelNumArrayDeathTest, ChecksBoundsInDebugBuilds) {
  const NumArray<int, 2> array(Queue(Runner(built_backends().front())), "test::bounds", {2, 3});
  EXPECT_DEATH(array.write()(0, 3) = 1, "index 3 is out of bounds in '.*::.*', whose extent is 3");
  EXPECT_DEATH(array.write()(-1, 0) = 1, "out of bounds");
}
#endif

/// It passes nothing in its first `items` calls, which are the reduction's, and then everything.
struct ChangesItsMind {
  Index* calls;
  Index items;
  RANKINE_FUNCTION bool operator()(Index /*item*/) const { return (*calls)++ >= items; }
};

TEST(AccelScan, ATotalThatDiffersFromTheReductionsIsAnError) {
  const Queue queue{Runner(built_backends().front())};
  const NumArray<Index> calls(queue, "test::calls", 1);
  const NumArray<Index> output(queue, "test::output", 5);
  EXPECT_THROW(filter("test::filter", Range(5), ChangesItsMind{calls.data(), 5}, output), Error);
  EXPECT_EQ(filter("test::filter", Range(5), ChangesItsMind{calls.data(), 0}, output), 5);
}

TEST(AccelAtomics, RefuseTargetsWhereAmdLosesUpdates) {
  const NumArray<int> pinned(Queue(), "test::pinned", 1, Memory::pinned);
  EXPECT_THROW(AtomicView<int>{pinned}, std::invalid_argument);
  const NumArray<int> managed(Queue(Runner(built_backends().front())), "test::managed", 1,
                              Memory::managed);
  EXPECT_THROW(AtomicView<int>{managed}, std::invalid_argument);
}

}  // namespace
}  // namespace rankine
