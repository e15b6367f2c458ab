#include "hydro/boundary/contact/spread.hpp"

#include "accel/filter.hpp"

namespace rankine::contact {

/// Whether the first face is a fluid's, and lies along the second.
struct Presses {
  FieldView<Face, const Shape> shapes;
  FieldView<Face, const Motion> motions;

  RANKINE_FUNCTION bool operator()(Face fluid, Face other) const {
    return fluid.index != Link::axis && other.index != Link::axis && shapes[fluid].is_fluid &&
           dot(motions[fluid].normal, motions[other].normal) < alongside;
  }
};

/// The two faces of the overlap at a place.
struct Ways {
  UnitCell unit_cell;
  ArrayView<const Face> owners;
  ArrayView<const Link> links;

  struct Faces {
    Face fluid, other;
    Point shift;  ///< It brings the other to the fluid.
  };

  RANKINE_FUNCTION Faces operator[](Index place) const {
    const Link& link = links[place / 2];
    const Point shift = shift_of(unit_cell, link.offset);
    if (place % 2 == sent) return {owners[place / 2], link.face, shift};
    return {link.face, owners[place / 2], -shift};
  }
};

Spread::Spread(const Communicator& comm, Surface& surface, const Search& search)
    : comm_(comm),
      queue_(surface.shapes.queue()),
      surface_(surface),
      search_(search),
      ranges_(surface, comm, search.plan()),
      exists_(queue_, spread_label, 2 * search.link_count()),
      places_(queue_, spread_label, exists_.size()),
      overlaps_(queue_, spread_label, exists_.size()),
      own_pushes_(queue_, spread_label, surface.faces.size()),
      pressures_(surface, comm, search.plan()) {}

void Spread::find_ranges(const FieldView<Face, const Motion>& motions) {
  const auto linked = search_.linked().items();
  const auto links = search_.links();
  const Presses presses{surface_.shapes.read(), motions};
  const UnitCell unit_cell = surface_.unit_cell;
  const auto ranges = ranges_.write();
  for_each(
      queue_, spread_label, linked, KOKKOS_LAMBDA(Face f) {
        const Motion& own = motions[f];
        double thinnest = own.thickness;
        double tilt = 0;
        for (const Link& link : links[f]) {
          if (!presses(f, link.face)) continue;
          const Motion& other = motions[link.face];
          thinnest = lesser(other.thickness, thinnest);
          if (own.may_be_under(other.centre + shift_of(unit_cell, link.offset)))
            tilt = greater(norm(other.normal + own.normal), tilt);
        }
        // On a curved surface, the middle of a long face stands off by this much.
        const double sag = tilt * root(own.squared_radius) / 2;
        ranges[f] = deepest_pair * thinnest + sag;
      });
  ranges_.share();
}

// Both ends of a link find the same overlap, to the bit. That spares an exchange of lists.
void Spread::find_overlaps(const FieldView<Face, const Motion>& motions) {
  const Stage stage(queue_, spread_label);
  find_ranges(motions);
  const int dimension = surface_.dimension;
  const bool is_ring = surface_.has_axis;
  const Presses presses{surface_.shapes.read(), motions};
  const Ways ways{surface_.unit_cell, search_.owners(), search_.links().values};
  const auto exists = exists_.write();
  for_each(
      queue_, spread_label, Range(exists.size()), KOKKOS_LAMBDA(Index place) {
        const auto [fluid, other, shift] = ways[place];
        exists[place] =
            presses(fluid, other) && may_overlap(dimension, motions[fluid], motions[other], shift);
      });
  // Few of them exist, and a GPU's threads would idle beside those.
  const Index count = filter(
      spread_label, Range(exists.size()), KOKKOS_LAMBDA(Index place) { return exists[place]; },
      places_);
  const auto places = places_.read();
  const auto ranges = ranges_.read();
  const auto overlaps = overlaps_.write();
  for_each(
      queue_, spread_label, Range(count), KOKKOS_LAMBDA(Index i) {
        const auto [fluid, other, shift] = ways[places[i]];
        overlaps[places[i]] =
            find_overlap(dimension, is_ring, motions[fluid], motions[other], shift, ranges[fluid]);
      });
  find_shares(motions);
  pressures_.fill({});
  balance_ = {};
}

void Spread::find_shares(const FieldView<Face, const Motion>& motions) {
  const SpreadView spread = read();
  const auto terms = surface_.sums.terms().write();
  const auto own_pushes = own_pushes_.write();
  for_each(
      queue_, spread_label, search_.linked().items(), KOKKOS_LAMBDA(Face f) {
        std::array<Real, 4> covered{};
        spread.for_each(f, sent, [&](Face, const Overlap& overlap, int k, int l) {
          covered[k] += overlap.areas[k][l];
        });
        RANKINE_UNROLL
        for (int k = 0; k < 4; ++k) {
          auto& [area, share] = terms[4 * f.index + k];
          const Real whole = dot(area, vector_cast<Real>(motions[f].normal));
          share = whole > 0 ? covered[k] / whole : 0;
          own_pushes[f][k] = whole > 0 ? area / whole : Real3{};
        }
      });
}

void Spread::press(const FieldView<Face, const Sizes>& sizes) {
  const Stage stage(queue_, spread_label);
  const auto linked = search_.linked().items();
  const auto terms = surface_.sums.terms().write();
  for_each(
      queue_, spread_label, linked, KOKKOS_LAMBDA(Face f) {
        for (int k = 0; k < 4; ++k) terms[4 * f.index + k] = {{}, sizes[f].pressures[k]};
      });
  surface_.sums.exchange();

  const auto faces = surface_.faces.read();
  const AssemblyView sums = surface_.sums.read();
  const auto pressures = pressures_.write();
  for_each(
      queue_, spread_label, Range(4 * linked.size()), KOKKOS_LAMBDA(Index i) {
        const Face f = linked[i / 4];
        const int k = i % 4;
        pressures[f][k] = sums.sum(faces[f].nodes[k]).scalar;
      });
  pressures_.share();
}

}  // namespace rankine::contact
