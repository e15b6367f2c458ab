// A fluid presses with the whole of its faces. If each node's impulse reached the other body at a
// point, that body's nodes would get unequal shares of a uniform pressure. So the impulse becomes a
// pressure on the node's faces, which is integrated over the faces under them, as in a mortar
// method.
#pragma once

#include "hydro/boundary/contact/overlap.hpp"
#include "hydro/boundary/contact/shared_field.hpp"

namespace rankine::contact {

/// The impulse on a unit of area that each corner of a fluid's face hands to the faces under it.
using Tractions = std::array<Real3, 4>;

/// The two ways in which a link may carry a pressure. In both, the fluid's face is the first.
struct LinkOverlaps {
  Overlap sent, received;
};

/// It is empty, and adds nothing, if no fluid has a moving face.
struct SpreadView {
  ConnectivityView<Face, Link> links;
  ArrayView<const LinkOverlaps> overlaps;
  FieldView<Face, const Tractions> tractions;

  /// Calls `visit(other, k, l, area)` for each entry of one kind of a face's overlaps.
  template <class Visit>
  RANKINE_FUNCTION void for_each(Face f, Overlap LinkOverlaps::*kind, const Visit& visit) const {
    if (overlaps.size() == 0) return;
    Index place = links.starts[f.index];
    for (const Link& link : links[f]) {
      const Overlap& overlap = overlaps[place++].*kind;
      if (!overlap.exists) continue;
      RANKINE_UNROLL
      for (int i = 0; i < 16; ++i) visit(link.face, i / 4, i % 4, overlap.areas[i / 4][i % 4]);
    }
  }

  /// Adds the impulses at a face's corners, and as their weights the areas on which others press.
  RANKINE_FUNCTION void add_impulses(Face f, std::array<Real4, 4>& sums) const {
    for_each(f, &LinkOverlaps::received, [&](Face other, int k, int l, Real area) {
      sums[l] += {area * tractions[other][k], area};
    });
    for_each(f, &LinkOverlaps::sent,
             [&](Face, int k, int, Real area) { sums[k].vector -= area * tractions[f][k]; });
  }

  /// Adds the kinetic energy that each corner's pressure removes. `at(face, k)` is a mean velocity.
  template <class At>
  RANKINE_FUNCTION void add_heats(Face f, const At& at, std::array<Real, 4>& heats) const {
    for_each(f, &LinkOverlaps::sent, [&](Face other, int k, int l, Real area) {
      heats[k] += area * dot(tractions[f][k], at(f, k) - at(other, l));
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

  SpreadView read() const { return {search_.links(), overlaps_.read(), tractions_.read()}; }

 private:
  Queue queue_;
  Surface& surface_;
  const Search& search_;
  SharedField<double> ranges_;  ///< A face that is farther away might be behind a thin plate.
  NumArray<LinkOverlaps> overlaps_;
  Field<Face, Tractions> unit_tractions_;  ///< Those of a unit pressure.
  SharedField<Tractions> tractions_;
};

}  // namespace rankine::contact
