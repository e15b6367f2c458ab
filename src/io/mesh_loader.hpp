#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/deck/deck.hpp"
#include "mesh/mesh.hpp"

namespace rankine {

/// In floating point, since a deck can ask for more than an integer holds.
struct MeshSize {
  int dimension;
  double cells;
  double nodes;
  double outer_faces;
  bool exact;  ///< If not, the nodes and faces are estimates.
};

/// Makes a deck's mesh in two steps, so that its size is known before most of it is allocated.
/// Everything is collective.
class MeshLoader {
 public:
  /// Reads the deck's Gmsh file, if it has one. The deck must outlive this.
  MeshLoader(Communicator comm, const Deck& deck);

  MeshSize size() const { return size_; }

  /// Splits, refines, maps and partitions. Call it once.
  Mesh build();

  /// A file's mesh as it was read, with the map but no split or refinement. Call it instead.
  Mesh build_unrefined();

  /// Throws if the built mesh is unsound. Its cells must have positive volumes.
  void check(const Mesh& mesh);

  /// What has been found in the mesh, or done to it, that the deck does not say.
  const std::vector<std::string>& notes() const { return notes_; }

 private:
  void read_file();

  Communicator comm_;
  const Deck& deck_;
  int splits_;
  Slab slab_;
  MeshSize size_{};
  std::vector<std::string> notes_;
};

}  // namespace rankine
