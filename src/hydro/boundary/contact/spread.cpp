#include "hydro/boundary/contact/spread.hpp"

namespace rankine::contact {

constexpr const char* spread_label = "contact::spread";

/// Whether the first face is a fluid's, and lies along the second.
struct Presses {
  FieldView<Face, const Shape> shapes;
  FieldView<Face, const Motion> motions;

  RANKINE_FUNCTION bool operator()(Face fluid, Face other) const {
    return fluid.index != Link::axis && other.index != Link::axis && shapes[fluid].is_fluid &&
           !motions[fluid].bears(motions[other]) &&
           dot(motions[fluid].normal, motions[other].normal) < alongside;
  }
};

Spread::Spread(const Communicator& comm, Surface& surface, const Search& search)
    : queue_(surface.shapes.queue()),
      surface_(surface),
      search_(search),
      ranges_(surface, comm, search.plan()),
      overlaps_(queue_, spread_label, search.link_count()),
      unit_tractions_(queue_, spread_label, surface.faces.size()),
      tractions_(surface, comm, search.plan()) {}

void Spread::find_overlaps(const FieldView<Face, const Motion>& motions) {
  const Stage stage(queue_, spread_label);
  const auto linked = search_.linked().items();
  const auto links = search_.links();
  const Presses presses{surface_.shapes.read(), motions};
  const auto ranges = ranges_.write();
  for_each(
      queue_, spread_label, linked, KOKKOS_LAMBDA(Face f) {
        double thinnest = motions[f].thickness;
        for (const Link& link : links[f]) {
          if (presses(f, link.face)) thinnest = lesser(motions[link.face].thickness, thinnest);
        }
        ranges[f] = deepest_pair * thinnest;
      });
  ranges_.share();

  // Both ends of a link find the same overlap, to the bit. That spares an exchange of lists.
  const int dimension = surface_.dimension;
  const bool is_ring = surface_.has_axis;
  const UnitCell unit_cell = surface_.unit_cell;
  const auto owners = search_.owners();
  const auto overlaps = overlaps_.write();
  for_each(
      queue_, spread_label, Range(2 * overlaps.size()), KOKKOS_LAMBDA(Index i) {
        const bool sends = i % 2 == 0;
        const Link& link = links.values[i / 2];
        const Face fluid = sends ? owners[i / 2] : link.face;
        const Face other = sends ? link.face : owners[i / 2];
        const Point shift = shift_of(unit_cell, link.offset);
        Overlap& overlap = sends ? overlaps[i / 2].sent : overlaps[i / 2].received;
        overlap.exists = false;
        if (presses(fluid, other))
          overlap = find_overlap(dimension, is_ring, motions[fluid], motions[other],
                                 sends ? shift : -shift, ranges[fluid]);
      });

  const SpreadView spread = read();
  const auto terms = surface_.sums.terms().write();
  const auto unit_tractions = unit_tractions_.write();
  for_each(
      queue_, spread_label, linked, KOKKOS_LAMBDA(Face f) {
        std::array<Real, 4> covered{};
        spread.for_each(f, &LinkOverlaps::sent,
                        [&](Face, int k, int, Real area) { covered[k] += area; });
        RANKINE_UNROLL
        for (int k = 0; k < 4; ++k) {
          auto& [area, share] = terms[4 * f.index + k];
          const Real whole = dot(area, vector_cast<Real>(motions[f].normal));
          share = whole > 0 ? covered[k] / whole : 0;
          unit_tractions[f][k] = whole > 0 ? area / whole : Real3{};
        }
      });
  tractions_.fill({});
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
  const auto unit_tractions = unit_tractions_.read();
  const auto tractions = tractions_.write();
  for_each(
      queue_, spread_label, Range(4 * linked.size()), KOKKOS_LAMBDA(Index i) {
        const Face f = linked[i / 4];
        const int k = i % 4;
        tractions[f][k] = sums.sum(faces[f].nodes[k]).scalar * unit_tractions[f][k];
      });
  tractions_.share();
}

}  // namespace rankine::contact
