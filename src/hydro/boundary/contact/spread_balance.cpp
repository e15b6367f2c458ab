// The two sides of a joint are pressed in slightly different directions. These sums restore the
// momentum and the energy.

#include "accel/exact_sum.hpp"
#include "hydro/boundary/contact/spread.hpp"

namespace rankine::contact {

/// A mean over all impulses that are sent, which is the same on any ranks.
struct MeanOverImpulses {
  std::array<ExactSum, 4> sums;
  unsigned held_axes = 0;  ///< Those of all the faces that send them.

  RANKINE_FUNCTION void merge(const MeanOverImpulses& other) {
    for (int i = 0; i < 4; ++i) sums[i].merge(other.sums[i]);
    held_axes |= other.held_axes;
  }
  /// The scalar is an impulse, and the vector is a value times that.
  RANKINE_FUNCTION void add(const Real4& weighted) {
    for (int i = 0; i < 4; ++i) sums[i].add(weighted[i]);
  }
  Real3 value() const {
    const double all = sums[3].value();
    return Real3::of([&](int i) { return static_cast<Real>(all > 0 ? sums[i].value() / all : 0); });
  }
};

/// The axes along which a wall holds any of a face's nodes. One whose normal has under a tenth
/// along an axis leaves that free.
RANKINE_FUNCTION unsigned held_axes(const Motion& face) {
  unsigned axes = 0;
  for (const Real3x3& mobility : face.mobilities) {
    const Real3 free{mobility.x.x, mobility.y.y, mobility.z.z};
    const Real most = greater(free.x, greater(free.y, free.z));
    for (int i = 0; i < 3; ++i) axes |= free[i] < Real(0.99) * most ? 1U << i : 0;
  }
  return axes;
}

void Spread::balance_momentum(const FieldView<Face, const Motion>& motions) {
  const Stage stage(queue_, spread_label);
  const SpreadView spread = read();
  const MeanOverImpulses mean = comm_.all_reduce(reduce<MeanOverImpulses>(
      queue_, spread_label, search_.linked().items(),
      KOKKOS_LAMBDA(Face f, MeanOverImpulses & all) {
        Real4 sum{};
        spread.for_each_sent(f, [&](Face, int, int, Real impulse, const Real3& excess) {
          sum += {impulse * excess, impulse};
        });
        all.add(sum);
        if (sum.scalar > 0) all.held_axes |= held_axes(motions[f]);
      }));
  // A wall on which a joint ends bears the difference, and rings have no radial momentum to keep.
  const unsigned held = mean.held_axes | (surface_.has_axis ? 1 : 0);
  balance_ = Real3::of([&](int i) { return (held >> i & 1) != 0 ? 0 : -mean.value()[i]; });
}

Real Spread::excess_work(const CornerVelocity& mean) const {
  const SpreadView spread = read();
  const MeanOverImpulses total = comm_.all_reduce(reduce<MeanOverImpulses>(
      queue_, spread_label, search_.linked().items(),
      KOKKOS_LAMBDA(Face f, MeanOverImpulses & work) {
        Real4 sum{};
        spread.for_each_sent(f, [&](Face other, int, int l, Real impulse, const Real3& excess) {
          sum += {{impulse * dot(excess, mean(other, l)), 0, 0}, impulse};
        });
        work.add(sum);
      }));
  return total.value().x;
}

}  // namespace rankine::contact
