#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/deck/deck.hpp"
#include "mesh/mesh.hpp"

namespace rankine {

/// The counts are floating-point numbers, since a deck can ask for more than an integer holds.
struct MeshSize {
  int dimension;
  double cells;
  double nodes;
  double outer_faces;
  bool exact;  ///< If false, the node and face counts are estimates.
};

/// Makes a deck's mesh in two steps, so that its size is known before most of it is allocated.
/// Reading, building and checking are collective.
class MeshLoader {
 public:
  /// Reads the deck's Gmsh file, if it has one. The deck must outlive this.
  MeshLoader(Communicator comm, const Deck& deck);

  MeshSize size() const { return size_; }

  /// Splits and refines the cells, applies the deck's map, and partitions the mesh. Call it once.
  Mesh build();

  /// Builds the mesh of a Gmsh file with the deck's map but without splitting or refining it. Call
  /// it instead of `build`.
  Mesh build_unrefined();

  /// Throws if the built mesh has defects such as overlaps or unjoined seams. The caller must have
  /// checked that its cells have positive volumes.
  void check(const Mesh& mesh);

  /// Returns log messages about what was found in the mesh or done to it, beyond what the deck
  /// says.
  const std::vector<std::string>& notes() const { return notes_; }

 private:
  void read_file();
  std::vector<Point> translations() const;
  void check_periodic_axes(const Mesh& mesh) const;

  Communicator comm_;
  const Deck& deck_;
  int splits_;
  Slab slab_;
  MeshSize size_{};
  std::vector<std::string> notes_;
};

}  // namespace rankine
