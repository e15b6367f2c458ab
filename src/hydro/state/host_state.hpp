#pragma once

#include <cstdint>
#include <span>

#include "hydro/physics/mixture.hpp"
#include "hydro/state/fields.hpp"
#include "mesh/lists.hpp"
#include "mesh/mesh.hpp"

namespace rankine {

template <class Item, class T>
using HostField = HostArray<T>;

/// The positions from which the walls' watch and contact follow the mesh. Only a checkpoint needs
/// them. Each array is empty if the problem needs no such check.
struct CheckedPositions {
  HostArray<Real3> nodes;                   ///< Where each node was last seen inside the walls.
  std::vector<std::array<Point, 4>> faces;  ///< The corners of each outer face at the last search.
};

/// A copy of the stored fields on the host. It is all that one cycle hands to the next.
struct HostState : StateFields<HostField> {
  /// The parts of each cell, of which a pure cell has none. It has no lists unless cells can be
  /// mixed.
  Lists<MaterialPart> mixed;
  FieldChoice choice;
  Real3 supported_gravity{};  ///< See State. It is zero until the state has been on a queue.
  HostArray<Real> fall{}, fall_velocity{};  ///< See State. They are empty at time zero.
  CheckedPositions checked{};
  /// For each outer face, its Crossing. Only a checkpoint of a mesh with open sides needs them.
  std::vector<std::array<Real, 7>> crossings{};

  std::span<const MaterialPart> parts_of(Index cell) const {
    return mixed.size() > 0 ? mixed[cell] : std::span<const MaterialPart>();
  }
};

/// A state in which every field has its default value.
HostState default_state(const Mesh& mesh, const FieldChoice& choice);

/// The values that this rank writes: those of all of its cells, or of the nodes that it owns.
template <class Item, class T>
std::span<const T> owned_values(const Mesh& mesh, const FieldInfo<Item, T>& info,
                                const HostField<Item, T>& values) {
  return std::span(values).first(info.at_nodes ? mesh.owned_node_count : mesh.cells().size());
}

/// A hash of the bits of the hashed fields. It does not depend on the number of ranks. Collective.
std::uint64_t state_hash(const Mesh& mesh, const HostState& state);

}  // namespace rankine
