#include "app/signals.hpp"

#include <atomic>
#include <csignal>

namespace rankine {
namespace {

std::atomic<bool> signalled = false;

void ask_to_stop(int number) {
  signalled = true;
  if (number == SIGINT) std::signal(SIGINT, SIG_DFL);
}

}  // namespace

void catch_stop_signals() {
  static const bool under_nohup = std::signal(SIGHUP, SIG_IGN) == SIG_IGN;
  std::signal(SIGHUP, under_nohup ? SIG_IGN : ask_to_stop);
  std::signal(SIGUSR1, ask_to_stop);
  std::signal(SIGTERM, ask_to_stop);
  if (!signalled) std::signal(SIGINT, ask_to_stop);
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

bool stop_signalled() { return signalled; }

}  // namespace rankine
