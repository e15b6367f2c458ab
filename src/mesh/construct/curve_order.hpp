// The order of a mesh's cells along a Hilbert curve. It depends on the mesh alone.
#pragma once

#include <span>

#include "mesh/slab.hpp"

namespace rankine {

struct CurveKey {
  std::uint64_t distance;  ///< How far along the curve the middle of the cell is.
  GlobalId id;             ///< This orders cells that have the same distance.
  auto operator<=>(const CurveKey&) const = default;
};

/// The key of each of the slab's cells, in its `ordering`. Collective.
HostArray<CurveKey> curve_keys(const Communicator& comm, const Slab& slab);

/// The indices of the keys, in ascending order of key.
HostArray<Index> curve_order(int dimension, std::span<const CurveKey> keys);

}  // namespace rankine
