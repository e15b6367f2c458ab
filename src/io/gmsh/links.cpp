#include "io/gmsh/links.hpp"

#include <cmath>

namespace rankine {
namespace {

/// Reads a 4×4 matrix by rows, and returns whether its linear part differs from the identity.
bool read_whether_it_turns(GmshScanner& in) {
  constexpr double round_off = 1e-9;
  bool turns = false;
  for (int row = 0; row < 4; ++row) {
    for (int column = 0; column < 4; ++column) {
      const double excess = in.real() - (row == column ? 1 : 0);
      turns = turns || (row < 3 && column < 3 && std::abs(excess) > round_off);
    }
  }
  return turns;
}

}  // namespace

std::vector<GmshLink> read_links(GmshScanner& in, int version) {
  // In MSH 2.2 this section is text, even in a binary file.
  const int size_bytes = in.size_bytes();
  if (version == 2) in.set_binary(0);
  std::vector<GmshLink> links;
  for (auto left = in.size(); left > 0; --left) {
    GmshLink& link = links.emplace_back();
    const std::int64_t dimension = in.integer();
    for (GmshEntity& entity : link.entities) entity = {dimension, std::abs(in.integer())};
    const std::int64_t values = version == 4 ? in.size() : in.skip_word("Affine") ? 16 : 0;
    if (values != 0 && values != 16) throw in.fault("a periodic map must have 16 numbers");
    link.turns = values > 0 && read_whether_it_turns(in);
    for (auto pairs = in.size(); pairs > 0; --pairs)
      link.node_pairs.push_back({in.size(), in.size()});
  }
  in.set_binary(size_bytes);
  return links;
}

}  // namespace rankine
