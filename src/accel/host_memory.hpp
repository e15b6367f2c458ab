#pragma once

#include <cstddef>

namespace rankine {

/// What the processes of this node, or of this job's control group, can still take together.
std::size_t free_node_bytes();

/// What this process can still take under `ulimit -v` and `ulimit -d`.
std::size_t free_process_bytes();

/// The largest resident size that this process has had.
std::size_t peak_host_bytes();

}  // namespace rankine
