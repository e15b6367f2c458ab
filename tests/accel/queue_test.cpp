// The emulator delays a queue's work until something waits for it. So there, and only there, a
// missing wait is certain to give a stale value.

#include <gtest/gtest.h>

#include "accel/num_array.hpp"

namespace rankine {
namespace {

constexpr int stale = 0;  // A new array holds zeros.
constexpr int fresh = 7;

enum class Waiting { kept, missing };

/// Writes a number on one queue, and reads it on another.
int read_by_another_queue(Waiting wait) {
  const Queue writer;
  const Queue reader;
  const NumArray<int> written(writer, "test::written", 1);
  const NumArray<int> read(reader, "test::read", 1, Memory::pinned);
  written.fill(fresh);
  if (wait == Waiting::kept) reader.follow(writer);
  copy_bytes(reader, read.data(), written.data(), sizeof(int));
  return read.to_host()[0];
}

/// Writes a number to pinned memory in a kernel, and reads it on the host.
int read_by_the_host(Waiting wait) {
  const Queue queue;
  const NumArray<int> written(queue, "test::written", 1, Memory::pinned);
  written.fill(fresh);
  if (wait == Waiting::kept) queue.barrier();
  return *written.data();
}

TEST(AccelQueue, AQueueThatFollowsAnotherReadsItsWork) {
  EXPECT_EQ(read_by_another_queue(Waiting::kept), fresh);
}

TEST(AccelQueue, TheEmulatorShowsAMissingFollow) {
  if (!Runner().info().emulated) GTEST_SKIP() << "this is not the emulator";
  EXPECT_EQ(read_by_another_queue(Waiting::missing), stale);
}

TEST(AccelQueue, TheHostReadsPinnedMemoryAfterABarrier) {
  EXPECT_EQ(read_by_the_host(Waiting::kept), fresh);
}

TEST(AccelQueue, TheEmulatorShowsAMissingBarrier) {
  if (!Runner().info().emulated) GTEST_SKIP() << "this is not the emulator";
  EXPECT_EQ(read_by_the_host(Waiting::missing), stale);
}

}  // namespace
}  // namespace rankine
