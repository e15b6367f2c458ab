// A run's deck.yaml: a header line with a checksum, and then the deck. The checksum lets a later
// run detect that the file has been edited.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace rankine {

std::string deck_with_checksum(const std::string& text);

/// Returns the deck in a folder's deck.yaml, if a run wrote it and nobody has edited it since.
std::optional<std::string> read_saved_deck(const std::filesystem::path& folder);

}  // namespace rankine
