#include "io/run/file_names.hpp"

#include <fmt/format.h>

#include <charconv>

#include "io/dump/dump_index.hpp"

namespace rankine {
namespace {

/// The number in a file name of the form PREFIX DIGITS SUFFIX.
std::optional<GlobalId> number_in(std::string_view file, const std::string& prefix,
                                  std::string_view suffix) {
  if (!file.starts_with(prefix)) return std::nullopt;
  file.remove_prefix(prefix.size());
  GlobalId number = 0;
  const auto [end, fault] = std::from_chars(file.data(), file.data() + file.size(), number);
  const bool fits = fault == std::errc() && number >= 0 && file.substr(end - file.data()) == suffix;
  return fits ? std::optional(number) : std::nullopt;
}

}  // namespace

std::string checkpoint_file_name(GlobalId cycle) { return fmt::format("checkpoint_{}.h5", cycle); }

std::optional<GlobalId> checkpoint_cycle(std::string_view file) {
  return number_in(file, "checkpoint_", ".h5");
}

bool is_checkpoint_name(std::string_view file) {
  return file == checkpoint_file_name(checkpoint_cycle(file).value_or(0));
}

std::optional<GlobalId> dump_number(std::string_view file, const std::string& name) {
  const auto number = number_in(file, name + "_", ".hdf");
  return number && file == dump_file_name(name, static_cast<int>(*number)) ? number : std::nullopt;
}

bool OutputNames::contains(std::string_view file) const {
  if (const auto number = dump_number(file, name))
    return first_dump <= *number && *number <= last_dump;
  if (file == name + ".hdf.series" || file == name + ".xmf") return last_dump >= 0;
  if (file == "gauges.csv") return has_gauges;
  if (file == "exact.csv") return has_exact_profile;
  return file == "deck.yaml" || file == "history.csv" || file == "summary.json" ||
         file == name + "_breakdown.hdf";
}

}  // namespace rankine
