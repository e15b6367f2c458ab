// What the models need of a moving cell, in each geometry.
#pragma once

#include "hydro/models/fluid.hpp"
#include "hydro/physics/ring.hpp"

namespace rankine {

/// A planar or 3D cell.
template <Geometry G, class T>
struct MovingCell {
  static constexpr std::size_t N = corners_in<G>;

  CellGeometry<T, N> shape;
  CellMotion<T, N> motion;

  RANKINE_FUNCTION MovingCell(const CornerVectors<T, N>& x, const Modes<T, N>& u)
      : shape(cell_geometry(x)), motion(cell_motion(shape, u)) {}

  RANKINE_FUNCTION CellLengths<T> lengths() const { return cell_lengths(motion); }

  RANKINE_FUNCTION Matrix3<T> velocity_gradient(const Modes<T, N>& u) const {
    return rankine::velocity_gradient(shape, u);
  }

  RANKINE_FUNCTION CellForces<T, N> forces(const CellStress<T>& stress) const {
    return cell_forces(motion, stress);
  }

  /// A solid adds its deviator, and gives the whole forces on its hourglass modes.
  RANKINE_FUNCTION CellForces<T, N> forces(const CellStress<T>& stress, const Matrix3<T>& deviator,
                                           const Modes<T, N>& hourglass) const {
    const Matrix3<T> tensor =
        madd(-stress.viscosity, motion.strain, Matrix3<T>::diagonal(stress.pressure) - deviator);
    CellForces<T, N> found = balanced_forces(motion, shape.x, tensor, hourglass);
    relieve_long_cell(motion, stress, found);
    return found;
  }

  RANKINE_FUNCTION std::array<T, N> divergence_shares(const T& divergence, const T& mass) const {
    return equal_shares<N>(divergence_share<N>(divergence, mass));
  }
};

/// A ring. Its tensors have the hoop direction in place of z. Its lengths and its hourglass control
/// are those of its cross-section.
template <class T>
struct MovingCell<Geometry::axisymmetric, T> {
  CellGeometry<T, 4> shape;
  CellMotion<T, 4> section;
  Ring<T> ring;
  CellMotion<T, 4> motion;

  RANKINE_FUNCTION MovingCell(const CornerVectors<T, 4>& x, const Modes<T, 4>& u)
      : shape(cell_geometry(x)),
        section(cell_motion(shape, u)),
        ring(ring_of(shape.x)),
        motion(section) {
    motion.volume = select(shape.volume > T(0), ring.volume, shape.volume);
    motion.per_volume = T(1) / motion.volume;
    motion.strain = section.strain = symmetric_part(velocity_gradient(u));
    motion.divergence = section.divergence = trace(motion.strain);
  }

  RANKINE_FUNCTION CellLengths<T> lengths() const { return cell_lengths(section); }

  RANKINE_FUNCTION Matrix3<T> velocity_gradient(const Modes<T, 4>& u) const {
    Matrix3<T> gradient = in_plane<4>(motion.per_volume * sum_of_outer<3>(u, ring.beta));
    gradient.z.z = motion.per_volume *
                   madd(ring.hoop[2], u[2].x, madd(ring.hoop[1], u[1].x, ring.hoop[0] * u[0].x));
    return gradient;
  }

  RANKINE_FUNCTION CellForces<T, 4> forces(const CellStress<T>& stress) const {
    CellForces<T, 4> found = cell_forces(section, {T(0), T(0), stress.damping, T(1)});
    add_stress(stress, Matrix3<T>::diagonal(stress.pressure), found);
    return found;
  }

  RANKINE_FUNCTION CellForces<T, 4> forces(const CellStress<T>& stress, const Matrix3<T>& deviator,
                                           const Modes<T, 4>& hourglass) const {
    CellForces<T, 4> found =
        balanced_forces(section, shape.x, Matrix3<T>::diagonal(T(0)), hourglass);
    add_stress(stress, Matrix3<T>::diagonal(stress.pressure) - deviator, found);
    return found;
  }

  RANKINE_FUNCTION std::array<T, 4> divergence_shares(const T& divergence, const T& mass) const {
    std::array<T, 4> shares = corner_shares(ring);
    RANKINE_UNROLL
    for (T& share : shares) share = share * mass * divergence;
    return shares;
  }

 private:
  /// Adds the forces of the viscosity, and of a symmetric tensor that is positive in compression.
  RANKINE_FUNCTION void add_stress(const CellStress<T>& stress, const Matrix3<T>& inviscid,
                                   CellForces<T, 4>& forces) const {
    Matrix3<T> resisted = motion.strain;
    if (any(stress.isotropy < T(1)))
      resisted = resisted - unresisted_strain(section, stress.isotropy);
    const Matrix3<T> tensor = madd(-stress.viscosity, resisted, inviscid);
    RANKINE_UNROLL
    for (std::size_t m = 0; m < 4; ++m) {
      Vector3<T>& f = forces.on_modes[m];
      f = apply_add<4>(tensor, ring.beta[m], f);
      f.x = madd(tensor.z.z, ring.hoop[m], f.x);
    }
    forces.own_power = madd(motion.volume, contract<4>(tensor, motion.strain), forces.own_power);
    forces.divergence = trace(resisted);
  }
};

}  // namespace rankine
