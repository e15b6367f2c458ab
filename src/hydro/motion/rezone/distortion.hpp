#pragma once

#include "hydro/motion/rezone/cell_history.hpp"

namespace rankine::remap {

/// Finds −q, where q is the least d/(|A| |A⁻¹|) of a cell's corners. It is 1 for a corner that has
/// only been turned and scaled, and negative for one that has reversed.
template <Geometry G>
struct MeasureDistortion {
  static constexpr int D = dimension_of<G>;

  MeshView<G> mesh;
  RecordView paths;
  FieldView<Cell, const MaterialId> material;
  ArrayView<const Strength> strengths;
  FieldView<Cell, Real> distortions;

  template <class T>
  RANKINE_FUNCTION void operator()(const Batch<T>& cells) const {
    CellHistory<D, T> cell;
    RANKINE_UNROLL
    for (int axes = 0; axes < mesh.corners; ++axes) cell.read(paths, mesh.nodes(cells, axes), axes);
    const auto squared_norm = [](const Matrix3<T>& a) {
      return dot(a.x, a.x) + dot(a.y, a.y) + (D == 3 ? dot(a.z, a.z) : T(0));
    };
    const T per_length = T(1) / norm(cell.initial[mesh.corners - 1] - cell.initial[0]);
    T least(1);  // This is q |q|.
    RANKINE_UNROLL
    for (int apex = 0; apex < mesh.corners; ++apex) {
      const Matrix3<T> before = scaled<D>(cell.edges(cell.initial, apex), per_length);
      const Matrix3<T> a = inverse(before) * scaled<D>(cell.edges(cell.now, apex), per_length);
      const T scaled_volume = T(D) * determinant(a);
      const T quality =
          scaled_volume * magnitude(scaled_volume) / (squared_norm(a) * squared_norm(cofactors(a)));
      least = select(is_sound(before), lesser(quality, least), least);
    }
    // No smoothing can help a solid.
    const T modulus =
        cells.gather([&](Index c) { return strengths[material[Cell{c}]].shear_modulus; });
    least = select(modulus > T(0), T(1), least);
    const T size = root(magnitude(least));
    cells.store(distortions, select(least < T(0), size, -size));
  }
};

}  // namespace rankine::remap
