// The names of a run's files.
#pragma once

#include <optional>
#include <string>

#include "accel/portability.hpp"

namespace rankine {

/// Returns a name such as "checkpoint_40.h5".
std::string checkpoint_file_name(GlobalId cycle);

/// Returns the cycle in a checkpoint's file name, even if a user has padded it with zeros.
std::optional<GlobalId> checkpoint_cycle(std::string_view file);
/// Whether a file has a checkpoint's name as a run spells it.
bool is_checkpoint_name(std::string_view file);
std::optional<GlobalId> dump_number(std::string_view file, const std::string& name);

/// The files that a run may write, besides its checkpoints.
struct OutputNames {
  std::string name;
  bool has_gauges;
  bool has_exact_profile;
  GlobalId first_dump;
  GlobalId last_dump;  ///< It is -1 if the run has no dumps at all.

  bool contains(std::string_view file) const;
};

}  // namespace rankine
