// Tells the files that a run writes from all others, which must never be replaced.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "accel/portability.hpp"

namespace rankine {

/// "checkpoint_40.h5"
std::string checkpoint_file_name(GlobalId cycle);

/// The number in a checkpoint's name, even one that a user has padded with zeros.
std::optional<GlobalId> checkpoint_cycle(std::string_view file);
std::optional<GlobalId> dump_number(std::string_view file, const std::string& name);

/// Whether a run of this name writes a file so called.
bool is_output_name(std::string_view file, const std::string& name);

/// Whether a file with such a name also starts as a run's does, or is such a one cut short.
bool has_own_contents(const std::filesystem::path& path);

/// The contents of deck.yaml: a deck under a line by which a later run can tell it from an edited
/// one.
std::string marked_deck(const std::string& text);

/// The deck in a folder's deck.yaml, if a run wrote it there and nobody has edited it.
std::optional<std::string> resident_deck(const std::filesystem::path& folder);

}  // namespace rankine
