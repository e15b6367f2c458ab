#include "io/run/saved_deck.hpp"

#include <fmt/format.h>

#include "accel/error.hpp"
#include "comm/digest.hpp"
#include "io/deck/tree.hpp"
#include "io/files.hpp"

namespace rankine {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view deck_header_line =
    "# The deck as rankine ran it, with overrides and defaults.";

/// Recognises a saved deck whose header line has no checksum, as earlier versions wrote it. It must
/// be formatted exactly as a run formats it, and have a history.csv beside it.
bool is_saved_deck_without_checksum(const fs::path& folder, const std::string& text) {
  try {
    return fs::is_regular_file(folder / "history.csv") && to_yaml(parse_yaml(text, "")) == text;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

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
