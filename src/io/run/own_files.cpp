#include "io/run/own_files.hpp"

#include <fmt/format.h>

#include <charconv>

#include "accel/error.hpp"
#include "comm/digest.hpp"
#include "io/deck/tree.hpp"
#include "io/dump/dump_index.hpp"
#include "io/files.hpp"

namespace rankine {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view deck_header_line =
    "# The deck as rankine ran it, with overrides and defaults.";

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

std::string_view expected_prefix(const std::string& file) {
  if (file == "history.csv") return "cycle,time,dt,mass,momentum_x,";
  if (file == "gauges.csv") return "cycle,time,";
  if (file == "exact.csv") return "distance,density,pressure,velocity\n";
  if (file == "summary.json") return "{\n  \"name\": \"";
  if (file.ends_with(".series")) return "{\n \"file-series-version\"";
  if (file.ends_with(".xmf"))
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<Xdmf Version=\"2.0\"><Domain>\n";
  return file.ends_with(".hdf") ? "\x89HDF" : "";
}

/// Recognises a saved deck whose header line has no checksum, as earlier versions wrote it. It must
/// be formatted exactly as a run formats it, and have a run's history.csv beside it.
bool is_saved_deck_without_checksum(const fs::path& folder, const std::string& text) {
  const fs::path history = folder / "history.csv";
  try {
    return fs::is_regular_file(history) && has_output_contents(history) &&
           to_yaml(parse_yaml(text, "")) == text;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

std::string checkpoint_file_name(GlobalId cycle) { return fmt::format("checkpoint_{}.h5", cycle); }

std::optional<GlobalId> checkpoint_cycle(std::string_view file) {
  return number_in(file, "checkpoint_", ".h5");
}

std::optional<GlobalId> dump_number(std::string_view file, const std::string& name) {
  const auto number = number_in(file, name + "_", ".hdf");
  return number && file == dump_file_name(name, static_cast<int>(*number)) ? number : std::nullopt;
}

bool is_output_name(std::string_view file, const std::string& name) {
  if (file.ends_with(partial_ending)) file.remove_suffix(partial_ending.size());
  for (const std::string& fixed : std::vector<std::string>{
           "deck.yaml", "history.csv", "gauges.csv", "summary.json", "exact.csv",
           name + ".hdf.series", name + ".xmf", name + "_breakdown.hdf"}) {
    if (file == fixed) return true;
  }
  if (dump_number(file, name)) return true;
  if (file.ends_with(".damaged")) file.remove_suffix(std::string_view(".damaged").size());
  return file == checkpoint_file_name(checkpoint_cycle(file).value_or(0));
}

bool has_output_contents(const fs::path& path) {
  if (!fs::is_regular_file(path)) return false;
  const std::string file = path.filename().string();
  if (file == "deck.yaml") return read_saved_deck(path.parent_path()).has_value();
  const std::string_view prefix = expected_prefix(file);
  if (!prefix.starts_with(read_input(path, prefix.size()))) return false;
  if (file != "summary.json" || fs::file_size(path) == 0) return true;
  return read_input(path, 1 << 12).find("\",\n  \"status\": \"") != std::string::npos;
}

std::string deck_with_checksum(const std::string& text) {
  return fmt::format("{} Checksum {:016x}.\n{}", deck_header_line,
                     digest(Communicator::self(), std::span(text)), text);
}

std::optional<std::string> read_saved_deck(const fs::path& folder) {
  const fs::path path = folder / "deck.yaml";
  if (!fs::is_regular_file(path)) return std::nullopt;
  const std::string whole = read_input(path, 1 << 24);
  const std::string text = whole.substr(whole.find('\n') + 1);
  const bool lacks_checksum = whole == fmt::format("{}\n{}", deck_header_line, text);
  const bool own = lacks_checksum ? is_saved_deck_without_checksum(folder, text)
                                  : whole == deck_with_checksum(text);
  return own ? std::optional(text) : std::nullopt;
}

}  // namespace rankine
