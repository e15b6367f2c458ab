#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/dump.hpp"

namespace rankine {

struct DumpEntry {
  int number;
  double time;
};

/// "sedov_0003.hdf"
std::string dump_file_name(const std::string& name, int number);

/// Replaces NAME.hdf.series, for ParaView, and NAME.xmf, for XDMF readers.
void write_dump_indexes(const std::filesystem::path& folder, const std::string& name,
                        const DumpShape& shape, const std::vector<DumpEntry>& dumps);

}  // namespace rankine
