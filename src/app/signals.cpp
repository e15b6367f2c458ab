#include "app/signals.hpp"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace rankine {
namespace {

std::atomic<bool> signalled = false;

}  // namespace

void catch_stop_signals() {
  for (const int number : {SIGUSR1, SIGTERM}) std::signal(number, [](int) { signalled = true; });
  std::signal(SIGXFSZ, SIG_IGN);
}

bool stop_signalled() { return signalled; }

}  // namespace rankine
