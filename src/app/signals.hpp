#pragma once

namespace rankine {

/// From here on, SIGUSR1 and SIGTERM ask for a clean stop, and a file that outgrows `ulimit -f` is
/// an error and not a death.
void catch_stop_signals();

bool stop_signalled();

}  // namespace rankine
