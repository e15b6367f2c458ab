// The one list of a run's fields. Allocation, dumps and their indexes, checkpoints, the state hash
// and the memory estimate all follow it, and rankine-plot draws whatever a dump holds.
//
// To add a stored field, add a line to the first list. It then exists as `state.NAME`. To update it
// in each cycle, write it in the `update` of a model, in hydro/models/.
#pragma once

#include <cstddef>
#include <type_traits>

#include "accel/real3x3.hpp"
#include "hydro/problem.hpp"
#include "mesh/items.hpp"

// Each line is FIELD(item kind, type, name, options). The options are members of FieldInfo below,
// in their order there. The type is Real, Real3, Real3x3 or MaterialId.
// clang-format off
#define RANKINE_STATE_FIELDS(FIELD)                                                        \
  FIELD(Cell, MaterialId, material, .dumped_as = "material")                               \
  FIELD(Cell, Real, mass)                                                                  \
  /* The internal energy per unit mass. */                                                 \
  FIELD(Cell, Real, energy, .dumped_as = "specific_energy", .hashed = true)                \
  /* The trace of the last cycle's viscous strain rate, for the limiter. */                \
  FIELD(Cell, Real, divergence)                                                            \
  /* A dump holds the positions as the points of its mesh. */                              \
  FIELD(Node, Real3, position, .hashed = true)                                             \
  FIELD(Node, Real3, velocity, .dumped_as = "velocity", .hashed = true)                    \
  /* The sum of the shares that its cells give to their corners. */                        \
  FIELD(Node, Real, node_mass)                                                             \
  /* The mass-weighted mean of `divergence` over the node's cells. */                      \
  FIELD(Node, Real, node_divergence)                                                       \
  /* The stress deviator S at the middle of the last step. Its trace is zero. */           \
  FIELD(Cell, Real, deviator_xx, .hashed = true, .for_solids = true)                       \
  FIELD(Cell, Real, deviator_yy, .hashed = true, .for_solids = true)                       \
  FIELD(Cell, Real, deviator_xy, .hashed = true, .for_solids = true)                       \
  FIELD(Cell, Real, deviator_xz, .hashed = true, .for_solids = true)                       \
  FIELD(Cell, Real, deviator_yz, .hashed = true, .for_solids = true)                       \
  FIELD(Cell, Real, plastic_strain, .dumped_as = "plastic_strain", .for_solids = true)     \
  /* Per unit mass. It heats a Johnson-Cook solid that is not of Mie and Grüneisen. */     \
  FIELD(Cell, Real, plastic_work, .for_solids = true)                                      \
  /* On a cell's own axes i, j and k, bending_ii_j is the stress ii, varying along j. */   \
  FIELD(Cell, Real, bending_ii_j, .for_solids = true)                                      \
  FIELD(Cell, Real, bending_jj_i, .for_solids = true)                                      \
  FIELD(Cell, Real, bending_kk_i, .for_solids = true, .least = Geometry::axisymmetric)     \
  FIELD(Cell, Real, bending_kk_j, .for_solids = true, .least = Geometry::axisymmetric)     \
  FIELD(Cell, Real, bending_ii_k, .for_solids = true, .least = Geometry::spatial)          \
  FIELD(Cell, Real, bending_jj_k, .for_solids = true, .least = Geometry::spatial)          \
  FIELD(Cell, Real, bending_jk_i, .for_solids = true, .least = Geometry::spatial)          \
  FIELD(Cell, Real, bending_ki_j, .for_solids = true, .least = Geometry::spatial)          \
  FIELD(Cell, Real, bending_ij_k, .for_solids = true, .least = Geometry::spatial)          \
  FIELD(Cell, Real, bending_ii_jk, .for_solids = true, .least = Geometry::spatial)         \
  FIELD(Cell, Real, bending_jj_ki, .for_solids = true, .least = Geometry::spatial)         \
  FIELD(Cell, Real, bending_kk_ij, .for_solids = true, .least = Geometry::spatial)

// These fields are not stored. state/snapshot.cpp computes them from the others for the output.
#define RANKINE_DERIVED_FIELDS(FIELD)                                                      \
  FIELD(Cell, Real, density, .dumped_as = "density")                                       \
  FIELD(Cell, Real, pressure, .dumped_as = "pressure")                                     \
  FIELD(Cell, Real, volume, .dumped_as = "volume")                                         \
  /* The Cauchy stress S − p I, which is positive in tension. */                           \
  FIELD(Cell, Real3x3, stress, .dumped_as = "stress", .for_solids = true)
// clang-format on

namespace rankine {

template <class ItemKind, class T>
struct FieldInfo {
  using Item = ItemKind;
  using Value = T;
  static constexpr bool at_nodes = std::is_same_v<Item, Node>;

  const char* name;
  const char* dumped_as = nullptr;  ///< Its name in dumps. Without one, it is not dumped.
  bool hashed = false;              ///< Whether it enters the state hash, in the order of the list.
  bool checkpointed = true;
  bool for_solids = false;            ///< If true, it exists only in a problem that has strength.
  Geometry least = Geometry::planar;  ///< It exists in this geometry, and in those listed after it.
  /// Its value at time zero, unless the set-up gives another, and after a restart from a checkpoint
  /// that lacks it.
  T default_value{};
};

/// What decides which fields a run has.
struct FieldChoice {
  bool has_strength = false;
  Geometry geometry = Geometry::spatial;

  template <class Item, class T>
  bool includes(const FieldInfo<Item, T>& info) const {
    return (has_strength || !info.for_solids) && geometry >= info.least;
  }
};

inline FieldChoice fields_of(const Problem& problem, int dimension) {
  return {problem.has_strength(), problem.geometry(dimension)};
}

#define RANKINE_DECLARE_FIELD(Item, T, field, ...) Array<Item, T> field;
#define RANKINE_FIELD_INFO(Item, T, field, ...) \
  FieldInfo<Item, T> { .name = #field, __VA_ARGS__ }
#define RANKINE_VISIT_FIELD(Item, T, field, ...)                                                \
  if (const auto info = RANKINE_FIELD_INFO(Item, T, field, __VA_ARGS__); choice.includes(info)) \
    visit(info, sets.field...);
#define RANKINE_MAKE_FIELD(Item, T, field, ...) \
  make(RANKINE_FIELD_INFO(Item, T, field, __VA_ARGS__), sets.field...),

/// A member for each stored field. `Array<Item, T>` is a Field on the device, or a vector on the
/// host.
template <template <class, class> class Array>
struct StateFields {
  RANKINE_STATE_FIELDS(RANKINE_DECLARE_FIELD)
};

template <template <class, class> class Array>
struct DerivedFields {
  RANKINE_DERIVED_FIELDS(RANKINE_DECLARE_FIELD)
};

/// Calls `visit(info, field...)` for each stored field that exists, with that member of each of the
/// `sets`.
template <class Visit, class... Sets>
void for_each_state_field(const FieldChoice& choice, const Visit& visit, Sets&... sets) {
  RANKINE_STATE_FIELDS(RANKINE_VISIT_FIELD)
}

template <class Visit, class... Sets>
void for_each_derived_field(const FieldChoice& choice, const Visit& visit, Sets&... sets) {
  RANKINE_DERIVED_FIELDS(RANKINE_VISIT_FIELD)
}

template <class Visit, class... Sets>
void for_each_dumped_field(const FieldChoice& choice, const Visit& visit, Sets&... sets) {
  const auto if_dumped = [&](const auto& info, auto&... fields) {
    if (info.dumped_as != nullptr) visit(info, fields...);
  };
  for_each_derived_field(choice, if_dumped, sets...);
  for_each_state_field(choice, if_dumped, sets...);
}

/// Initialises each stored field from `make(info, field...)`.
template <template <class, class> class Array, class Make, class... Sets>
StateFields<Array> make_state_fields(const Make& make, const Sets&... sets) {
  return {RANKINE_STATE_FIELDS(RANKINE_MAKE_FIELD)};
}

/// A visitor that adds up the sizes of fields.
struct FieldBytes {
  std::size_t per_cell = 0;
  std::size_t per_node = 0;

  template <class Item, class T>
  void add(const FieldInfo<Item, T>& info) {
    (info.at_nodes ? per_node : per_cell) += sizeof(T);
  }
};

}  // namespace rankine
