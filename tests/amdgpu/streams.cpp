#include "amdgpu/streams.hpp"

#include <algorithm>

namespace amdgpu {
namespace {

void merge(Streams::Mark& into, const Streams::Mark& other) {
  for (const auto& [stream, ticket] : other) into[stream] = std::max(into[stream], ticket);
}

}  // namespace

void Streams::submit(Id stream, std::function<void()> action) {
  const Mark after = mark(stream);
  waiting_[stream].push_back({++last_ticket_, after, std::move(action)});
  follow(stream, after);
  follow(stream, {{stream, last_ticket_}});
}

Streams::Mark Streams::mark(Id stream) const {
  Mark work;
  for (const auto& [other, earlier] : before_next_) {
    if (other == stream || other == null || stream == null) merge(work, earlier);
  }
  return work;
}

void Streams::follow(Id stream, const Mark& earlier) { merge(before_next_[stream], earlier); }

void Streams::finish(const Mark& work) {
  while (!is_done(work)) {
    // A mark holds all that its tasks follow, so its oldest task is always ready.
    Id latest = null;
    U64 latest_ticket = 0;
    for (const auto& [stream, ticket] : work) {
      if (is_done(stream, ticket)) continue;
      const Task& task = waiting_.at(stream).front();
      if (task.ticket < latest_ticket || !is_done(task.after)) continue;
      latest = stream;
      latest_ticket = task.ticket;
    }
    std::deque<Task>& tasks = waiting_.at(latest);
    tasks.front().action();
    tasks.pop_front();
    if (tasks.empty()) waiting_.erase(latest);
  }
  // Otherwise the marks would grow with every stream that a program has ever made.
  if (waiting_.empty()) before_next_.clear();
}

bool Streams::is_done(Id stream, U64 ticket) const {
  const auto found = waiting_.find(stream);
  return found == waiting_.end() || found->second.front().ticket > ticket;
}

bool Streams::is_done(const Mark& work) const {
  return std::ranges::all_of(work, [&](auto last) { return is_done(last.first, last.second); });
}

}  // namespace amdgpu
