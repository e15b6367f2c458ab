#include "amdgpu/streams.hpp"

#include <gtest/gtest.h>

#include <string>

namespace amdgpu {
namespace {

/// Three streams, whose tasks each write a letter.
struct EmulatorStreams : testing::Test {
  void submit(Streams::Id stream, char letter) {
    streams.submit(stream, [this, letter] { done += letter; });
  }
  const std::string& done_after_waiting_for(Streams::Id stream) {
    streams.finish(streams.mark(stream));
    return done;
  }

  Streams streams;
  Streams::Id first = streams.create();
  Streams::Id second = streams.create();
  Streams::Id third = streams.create();
  std::string done;
};

TEST_F(EmulatorStreams, AWaitDoesOnlyItsOwnStreamsWork) {
  submit(first, 'a');
  submit(second, 'b');
  submit(second, 'c');
  EXPECT_EQ(done_after_waiting_for(third), "");
  EXPECT_EQ(done_after_waiting_for(second), "bc");
  EXPECT_EQ(done_after_waiting_for(first), "bca");
}

TEST_F(EmulatorStreams, AnEventHoldsOnlyTheWorkBeforeIt) {
  submit(first, 'a');
  const Streams::Mark event = streams.mark(first);
  submit(first, 'b');
  streams.follow(second, event);
  submit(second, 'c');
  EXPECT_EQ(done_after_waiting_for(second), "ac");
  streams.finish(event);
  EXPECT_EQ(done, "ac");
}

TEST_F(EmulatorStreams, AWaitPassesThroughAnEmptyStream) {
  submit(first, 'a');
  streams.follow(second, streams.mark(first));
  streams.follow(third, streams.mark(second));
  EXPECT_EQ(done_after_waiting_for(third), "a");
}

TEST_F(EmulatorStreams, TheNullStreamPartsEarlierWorkFromLater) {
  submit(first, 'a');
  submit(Streams::null, 'b');
  submit(first, 'c');
  submit(second, 'd');
  EXPECT_EQ(done_after_waiting_for(second), "abd");
  EXPECT_EQ(done_after_waiting_for(Streams::null), "abdc");
}

TEST_F(EmulatorStreams, WorkThatNothingOrdersIsDoneLatestFirst) {
  submit(second, 'a');
  submit(first, 'b');
  submit(third, 'c');
  EXPECT_EQ(done_after_waiting_for(Streams::null), "cba");
}

}  // namespace
}  // namespace amdgpu
