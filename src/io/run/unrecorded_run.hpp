#pragma once

#include <filesystem>

#include "io/file_record.hpp"

namespace rankine {

inline constexpr std::string_view hdf5_signature = "\x89HDF";

/// Whether a file starts with these bytes, or was cut off within them.
bool starts_as(const std::filesystem::path& path, std::string_view start);

/// Adopts the files of a run that has no record: one of an earlier version, or a copy without its
/// hidden files. They are those that its saved `deck` asks for and that its index lists, if they
/// start as a run's do.
void adopt_unrecorded_run(const std::filesystem::path& folder, const std::string& deck,
                          FileRecord& record);

}  // namespace rankine
