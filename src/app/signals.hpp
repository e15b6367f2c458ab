#pragma once

namespace rankine {

/// From here on, SIGUSR1, SIGTERM, SIGHUP and the first SIGINT ask for a clean stop. A closed pipe
/// only loses the log, and a file that outgrows `ulimit -f` is an error and not a death.
void catch_stop_signals();

bool stop_signalled();

}  // namespace rankine
