#include "io/gmsh/translations.hpp"

#include <array>

namespace rankine {
namespace {

/// A 4×4 matrix by rows.
using Affine = std::array<double, 16>;

Point translation_of(const Affine& map) {
  for (int i = 0; i < 12; ++i) {
    if (i % 4 != 3 && std::abs(map[i] - (i % 5 == 0 ? 1 : 0)) > 1e-9) return {HUGE_VAL, 0, 0};
  }
  return {map[3], map[7], map[11]};
}

}  // namespace

// The pairs of nodes are passed over: the mesh may yet be split, and is joined by position.
std::vector<Point> read_translations(GmshScanner& in, int version) {
  // In MSH 2.2 this section is text, even in a binary file.
  const int size_bytes = in.size_bytes();
  if (version == 2) in.set_binary(0);
  std::vector<Point> translations;
  for (auto links = in.size(); links > 0; --links) {
    for (int i = 0; i < 3; ++i) in.integer();
    const std::int64_t values = version == 4 ? in.size() : in.skip_word("Affine") ? 16 : 0;
    if (values != 0 && values != 16) throw in.fault("a periodic map must have 16 numbers");
    Affine map{};
    for (int i = 0; i < values; ++i) map[i] = in.real();
    if (values > 0) translations.push_back(translation_of(map));
    for (auto pairs = in.size(); pairs > 0; --pairs) in.size(), in.size();
  }
  in.set_binary(size_bytes);
  return translations;
}

}  // namespace rankine
