#include "hydro/boundary/contact/search.hpp"

namespace rankine::contact {

constexpr const char* search_label = "contact::search";

RANKINE_FUNCTION Bounds bounds_of(const FacePoints& x) {
  Bounds bounds;
  RANKINE_UNROLL
  for (int k = 0; k < 4; ++k) bounds.add(x[k]);
  return bounds;
}

/// The translation that takes a face into the unit cell.
RANKINE_FUNCTION LatticeOffset way_home(const UnitCell& unit_cell, const Shape& face) {
  const Point counts = unit_cell.coordinates(face.x[0]);
  return {-static_cast<int>(std::rint(counts.x)), -static_cast<int>(std::rint(counts.y)),
          -static_cast<int>(std::rint(counts.z))};
}

struct FindLinks {
  int dimension;
  bool has_axis;
  UnitCell unit_cell;
  ArrayView<const LatticeOffset> offsets;
  FaceTreeView tree;
  FieldView<Face, const Shape> shapes;
  FieldView<Face, const Extent> extents;

  /// Calls `visit(link)`. The test is the same at both ends, so each link has its reverse.
  template <class Visit>
  RANKINE_FUNCTION void for_each(Face face, const Visit& visit) const {
    const Shape& own = shapes[face];
    if (has_axis && nears_axis(own)) visit(Link{{Link::axis}, {}});
    const LatticeOffset home = way_home(unit_cell, own);
    for (Index o = 0; o < offsets.size(); ++o) {
      tree.search(extents[face].moved(-shift_of(unit_cell, offsets[o])), [&](Index found) {
        const Shape& other = shapes[Face{found}];
        LatticeOffset offset = way_home(unit_cell, other);
        for (int t = 0; t < 3; ++t) offset[t] += offsets[o][t] - home[t];
        if (nears(own, other, offset) || nears(other, own, {-offset[0], -offset[1], -offset[2]}))
          visit(Link{{found}, offset});
      });
    }
  }

  /// Whether any node of one face is within reach of another, and not behind it.
  RANKINE_FUNCTION bool nears(const Shape& own, const Shape& other,
                              const LatticeOffset& offset) const {
    const double range = reach * (own.size + other.size);
    for (int k = 0; k < 4; ++k) {
      if (!faces_towards(own, k, other, other.normal, offset)) continue;
      const Point point = own.x[k] - shift_of(unit_cell, offset);
      if (bounds_of(other.x).squared_distance(point) < range * range &&
          dot(face_centre(dimension, other.x) - point, other.normal) <
              deepest_pair * other.first_thickness)
        return true;
    }
    return false;
  }

  RANKINE_FUNCTION static bool nears_axis(const Shape& own) {
    const auto nears_it = [&](int k) {
      return own.node_normals[k].x < opposed && own.x[k].x < reach * own.size;
    };
    return nears_it(0) || nears_it(1);
  }
};

Search::Search(const Queue& queue, const Mesh& mesh)
    : comm_(mesh.comm),
      queue_(queue),
      own_(mesh.faces()),
      host_offsets_(mesh.periodic.nearest_offsets()),
      offsets_(queue, search_label, host_offsets_),
      extents_(queue, search_label, own_),
      tree_(queue),
      counts_(queue, search_label, own_.size()),
      links_(queue, search_label, {}),
      owners_(queue, search_label, 0),
      linked_(queue, "contact::linked", own_, std::vector<Face>()) {}

void Search::run(Surface& surface) {
  const Stage stage(queue_, search_label);
  complete_shapes(surface);
  build_tree(surface, own_.size());
  if (comm_.size() > 1) {
    plan_ = plan_exchange(surface);
    const Index all = own_.size() + static_cast<Index>(plan_.received.size());
    if (surface.shapes.size() != all) surface.shapes.resize({all});
    Halo<Shape>(queue_, comm_, search_label, plan_).synchronize(surface.shapes);
    build_tree(surface, all);
  }

  const FindLinks find{surface.dimension, surface.has_axis,      surface.unit_cell, offsets_.read(),
                       tree_.read(),      surface.shapes.read(), extents_.read()};
  const auto counts = counts_.write();
  const auto most = reduce<Max<Index>>(
      queue_, search_label, own_, KOKKOS_LAMBDA(Face face, Max<Index> & longest) {
        Index count = 0;
        find.for_each(face, [&](const Link&) { ++count; });
        longest.add(counts[face.index] = count);
      });
  has_links_ = comm_.any(most.value() > 0);
  if (!has_links_) return;

  linked_.select(KOKKOS_LAMBDA(Face face) { return counts[face.index] > 0; });
  links_ = {search_label, counts_, 1};
  owners_ = {queue_, search_label, link_count()};
  const auto owners = owners_.write();
  const auto starts = links_.read().starts;
  const auto links = links_.values().write();
  for_each(
      queue_, search_label, linked_.items(), KOKKOS_LAMBDA(Face face) {
        const Index first = starts[face.index];
        Index end = first;
        find.for_each(face, [&](const Link& link) {
          owners[end] = face;
          Index i = end++;
          for (; i > first && links[i - 1].key(find.shapes) > link.key(find.shapes); --i)
            links[i] = links[i - 1];
          links[i] = link;
        });
      });
}

/// The mean of a node's normals is as long as the cosine of their spread. The tip of a thin wedge
/// lies along a face although its normal does not look that way, so its faces' spread counts too.
RANKINE_FUNCTION double widest_cosine(double spread) {
  const double sines = root(greater(1 - spread * spread, 0.0) * (1 - alongside * alongside));
  return spread > 0 ? greater(alongside * spread + sines, double{opposed}) : opposed;
}

/// The bulge of an arc from corner k to the next. It takes the lesser turn of the two ends, so that
/// a flat face beside a kink stays flat.
RANKINE_FUNCTION float bulge_of(const Shape& shape, int k) {
  const int next = (k + 1) % 4;
  const Point& from = shape.node_normals[k];
  const Point& to = shape.node_normals[next];
  if (lesser(dot(from, shape.normal), dot(to, shape.normal)) < smooth_surface) return 0;
  const Point edge = shape.x[next] - shape.x[k];
  const double first = -dot(from, edge) / 4;
  const double second = dot(to, edge) / 4;
  const double most = most_bulge * shape.first_thickness;
  return static_cast<float>(greater(lesser(lesser(first, second), most), 0.0) +
                            lesser(greater(greater(first, second), -most), 0.0));
}

/// The mean of the normals of a node's moving faces, whose terms have the scalar 1. A surface that
/// is nearly square to a wall goes on in its mirror image, and so keeps its curve up to the wall.
RANKINE_FUNCTION Point mean_normal(const AssemblyView& normals, Node node) {
  Real4 sum{};
  for (const Index t : normals.node_terms[node]) {
    if (normals.terms[t].scalar > 0) sum += normals.terms[t];
  }
  Point mean = vector_cast<double>(sum.vector) / double{sum.scalar};
  for (const Index t : normals.node_terms[node]) {
    if (normals.terms[t].scalar > 0) continue;
    const Point wall = vector_cast<double>(normals.terms[t].vector);
    const Point along = mean - dot(mean, wall) * wall;
    if (norm(along) > smooth_surface * norm(mean)) mean = norm(mean) * normalized(along);
  }
  return mean;
}

void Search::complete_shapes(Surface& surface) const {
  const int dimension = surface.dimension;
  const auto faces = surface.faces.read();
  const auto shapes = surface.shapes.write();
  const NumArray<Real4>& all_terms = surface.sums.terms();
  const auto terms = all_terms.write();
  all_terms.fill({});
  for_each(
      queue_, search_label, own_, KOKKOS_LAMBDA(Face face) {
        Shape& shape = shapes[face];
        const Point normal = unit_or_zero(face_area(dimension, shape.x));
        if (!shape.is_wall) {
          shape.normal = normal;
          shape.size = greater(longest_edge(shape.x), least_size * faces[face].first_size);
        }
        for (int k = 0; k < corner_count(dimension - 1); ++k)
          terms[4 * face.index + k] = {vector_cast<Real>(normal), Real(shape.is_wall ? 0 : 1)};
      });
  surface.sums.exchange();
  const AssemblyView sums = surface.sums.read();
  for_each(
      queue_, search_label, surface.moving.items(), KOKKOS_LAMBDA(Face face) {
        for (int k = 0; k < corner_count(dimension - 1); ++k) {
          const Point mean = mean_normal(sums, faces[face].nodes[k]);
          shapes[face].node_normals[k] = unit_or_zero(mean);
          shapes[face].cosines[k] = static_cast<float>(widest_cosine(norm(mean)));
        }
        for (int k = 0; k < 4; ++k) shapes[face].bulges[k] = bulge_of(shapes[face], k);
      });
  all_terms.fill({});
}

void Search::build_tree(const Surface& surface, Index faces) {
  if (extents_.size() < faces) extents_ = {queue_, search_label, faces};
  const int corners = corner_count(surface.dimension - 1);
  const UnitCell unit_cell = surface.unit_cell;
  const auto shapes = surface.shapes.read();
  const auto extents = extents_.write();
  for_each(
      queue_, search_label, ItemRange<Face>{faces}, KOKKOS_LAMBDA(Face face) {
        const Shape& shape = shapes[face];
        // A hundredth more leaves room for the round-off of a translation.
        Extent extent{bounds_of(shape.x).widened(1.01 * reach * shape.size), {}};
        extent.facing.add(shape.normal);
        for (int k = 0; k < corners && !shape.is_wall; ++k) {
          extent.facing.add(shape.node_normals[k]);
          if (shape.cosines[k] > 0.99 * opposed) extent.facing = {{-1, -1, -1}, {1, 1, 1}};
        }
        extents[face] = extent.moved(shift_of(unit_cell, way_home(unit_cell, shape)));
      });
  tree_.build({extents_.data(), static_cast<std::size_t>(faces)});
}

// Each rank gets the faces that may meet its outline.
HaloPlan Search::plan_exchange(const Surface& surface) const {
  const std::vector<Extent> mine = tree_.outline();
  const std::vector<Extent> all = comm_.all_gather(mine);
  const std::vector<std::size_t> sizes = comm_.all_gather(std::vector{mine.size()});
  const NumArray<Face> chosen(queue_, search_label, own_.size());
  const auto extents = extents_.read();
  HaloPlan plan;
  std::vector<int> sent_counts(comm_.size());
  const Extent* next = all.data();
  for (int rank = 0; rank < comm_.size(); ++rank) {
    std::vector<Extent> near;
    for (const Extent& theirs : std::span(std::exchange(next, next + sizes[rank]), sizes[rank])) {
      for (const LatticeOffset& offset : host_offsets_) {
        const Extent image = theirs.moved(shift_of(surface.unit_cell, offset));
        const auto may_meet = [&](const Extent& own) { return own.may_meet(image); };
        if (rank != comm_.rank() && std::ranges::any_of(mine, may_meet)) near.push_back(image);
      }
    }
    if (near.empty()) continue;
    const NumArray<Extent> on_device(queue_, search_label, near);
    const auto boxes = on_device.read();
    sent_counts[rank] = filter(
        search_label, own_,
        KOKKOS_LAMBDA(Face face) {
          for (Index b = 0; b < boxes.size(); ++b) {
            if (extents[face].may_meet(boxes[b])) return true;
          }
          return false;
        },
        chosen);
    for (const Face face : chosen.to_host(sent_counts[rank])) plan.sent.push_back(face.index);
  }

  const std::vector<int> received_counts = comm_.all_to_all(sent_counts);
  for (int rank = 0; rank < comm_.size(); ++rank) {
    if (sent_counts[rank] + received_counts[rank] == 0) continue;
    plan.peers.push_back({rank, sent_counts[rank], received_counts[rank]});
    for (int i = 0; i < received_counts[rank]; ++i)
      plan.received.push_back(own_.size() + static_cast<Index>(plan.received.size()));
  }
  return plan;
}

}  // namespace rankine::contact
