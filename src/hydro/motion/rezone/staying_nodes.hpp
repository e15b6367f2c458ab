#pragma once

#include "mesh/field.hpp"

namespace rankine::remap {

/// In place of an index into the boundary's nodes, a node may have one of these.
inline constexpr Index inner_node = -1;
inline constexpr Index fixed_node = -2;

/// Tells the nodes that stay with the material.
struct StayingNodes {
  FieldView<Node, const Index> boundary_indices;
  RANKINE_FUNCTION bool operator()(Node node) const { return boundary_indices[node] == fixed_node; }
};

}  // namespace rankine::remap
