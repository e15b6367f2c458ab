// A fluid presses with the whole of its faces. If each node's impulse reached the other body at a
// point, that body's nodes would get unequal shares of a uniform pressure. So the impulse becomes a
// pressure on the node's faces, which is integrated over the faces under them, as in a mortar
// method.
#pragma once

#include "hydro/boundary/contact/overlap.hpp"
#include "hydro/boundary/contact/pairs.hpp"
#include "hydro/boundary/contact/shared_field.hpp"

namespace rankine::contact {

inline constexpr const char* spread_label = "contact::spread";

using CornerPressures = std::array<Real, 4>;

/// Link i may carry a pressure in two ways, whose overlaps have the places 2 i + way.
enum Way { sent, received };

/// It is empty, and adds nothing, if no fluid has a moving face.
struct SpreadView {
  ConnectivityView<Face, Link> links;
  ArrayView<const bool> exists;
  ArrayView<const Overlap> overlaps;  ///< The fluid that presses has the first face of each.
  FieldView<Face, const CornerPressures> pressures;
  /// For each corner, the force on the fluid's own face that an overlap's `push` answers.
  FieldView<Face, const std::array<Real3, 4>> own_pushes;
  Real3 balance;  ///< It is added to every `push`, so that the momentum is exact.

  /// Calls `visit(other, overlap, k, l)` for each entry of a face's overlaps.
  template <class Visit>
  RANKINE_FUNCTION void for_each(Face f, Way way, const Visit& visit) const {
    if (overlaps.size() == 0) return;
    for (Index link = links.starts[f.index]; link < links.starts[f.index + 1]; ++link) {
      if (!exists[2 * link + way]) continue;
      const Overlap& overlap = overlaps[2 * link + way];
      RANKINE_UNROLL
      for (int i = 0; i < 16; ++i) visit(links.values[link].face, overlap, i / 4, i % 4);
    }
  }

  /// Calls `visit(other, k, l, impulse, excess)` for each impulse that corner k of a face sends to
  /// corner l of another. For each unit of it, that gains `excess` more than this one loses.
  template <class Visit>
  RANKINE_FUNCTION void for_each_sent(Face f, const Visit& visit) const {
    for_each(f, sent, [&](Face other, const Overlap& overlap, int k, int l) {
      visit(other, k, l, overlap.areas[k][l] * pressures[f][k],
            overlap.push + balance - own_pushes[f][k]);
    });
  }

  /// Adds the impulses at a face's corners, and as their weights the areas on which others press.
  RANKINE_FUNCTION void add_impulses(Face f, std::array<Real4, 4>& sums) const {
    for_each(f, received, [&](Face other, const Overlap& overlap, int k, int l) {
      const Real area = overlap.areas[k][l];
      sums[l] += {area * pressures[other][k] * (overlap.push + balance), area};
    });
    for_each_sent(f, [&](Face, int k, int, Real impulse, const Real3&) {
      sums[k].vector -= impulse * own_pushes[f][k];
    });
  }

  /// Adds the kinetic energy that each corner's pressure removes.
  RANKINE_FUNCTION void add_heats(Face f, const CornerVelocity& mean, Real excess_work,
                                  std::array<Real, 4>& heats) const {
    for_each_sent(f, [&](Face other, int k, int l, Real impulse, const Real3&) {
      heats[k] += impulse * (dot(own_pushes[f][k], mean(f, k) - mean(other, l)) - excess_work);
    });
  }
};

/// It serves one search's links. Everything is collective.
class Spread {
 public:
  Spread(const Communicator& comm, Surface& surface, const Search& search);

  /// Starts a step, with no pressure. The surface's terms have the corners' areas, and get as their
  /// scalars the shares of those that lie on other faces.
  void find_overlaps(const FieldView<Face, const Motion>& motions);
  /// Hands each node's pressure from the corner that leads it to all of its corners.
  void press(const FieldView<Face, const Sizes>& sizes);

  /// Each side is pressed along its own normal, or a fluid would be blown along the joint. The
  /// small sum of the differences is taken from all of the pressed faces, in proportion to their
  /// impulses.
  void balance_momentum(const FieldView<Face, const Motion>& motions);
  /// The work of those differences, for each unit of impulse. Only its sum is the same in all
  /// frames.
  Real excess_work(const CornerVelocity& mean) const;

  SpreadView read() const {
    return {search_.links(),   exists_.read(),     overlaps_.read(),
            pressures_.read(), own_pushes_.read(), balance_};
  }

  // These launch lambdas, which CUDA does not allow in a private method.
  void find_ranges(const FieldView<Face, const Motion>& motions);
  void find_shares(const FieldView<Face, const Motion>& motions);

 private:
  Communicator comm_;
  Queue queue_;
  Surface& surface_;
  const Search& search_;
  SharedField<double> ranges_;  ///< A face that is farther away might be behind a thin plate.
  NumArray<bool> exists_;
  NumArray<Index> places_;  ///< Those of the overlaps that exist.
  NumArray<Overlap> overlaps_;
  Field<Face, std::array<Real3, 4>> own_pushes_;
  SharedField<CornerPressures> pressures_;
  Real3 balance_{};
};

}  // namespace rankine::contact
