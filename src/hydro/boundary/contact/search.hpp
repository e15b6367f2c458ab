// Finds the faces that may meet before they have moved much farther. A rank holds its own faces,
// and gets only those of other ranks that are near them and look their way.
#pragma once

#include "hydro/boundary/contact/face_tree.hpp"
#include "hydro/boundary/contact/surface.hpp"

namespace rankine::contact {

/// Another face, of which one node may meet this one, or which one of this one's nodes may meet.
struct Link {
  static constexpr Index axis = -1;

  Face face;             ///< Its index among the shapes, or else the axis.
  LatticeOffset offset;  ///< The translation that brings it here.

  /// It is the same on any ranks.
  RANKINE_FUNCTION GlobalId key(const FieldView<Face, const Shape>& shapes) const {
    return face.index == axis ? -1 : shapes[face].key + key_of(0, offset);
  }
};

/// Whether corner k of a face looks towards another face, and is not one of its nodes.
RANKINE_FUNCTION bool faces_towards(const Shape& own, int k, const Shape& other,
                                    const Point& normal, const LatticeOffset& offset) {
  if (!(dot(own.node_normals[k], normal) < own.cosines[k])) return false;
  const GlobalId key = own.node_keys[k] - key_of(0, offset);
  const auto& keys = other.node_keys;
  return other.is_wall || (key != keys[0] && key != keys[1] && key != keys[2] && key != keys[3]);
}

RANKINE_FUNCTION Point shift_of(const UnitCell& unit_cell, const LatticeOffset& offset) {
  return Point::of([&](int t) { return static_cast<double>(offset[t]); }) * unit_cell.translations;
}

/// The links do not depend on the ranks, and neither does their order. Everything is collective.
class Search {
 public:
  Search(const Queue& queue, const Mesh& mesh);

  /// Links the faces, at the positions that the surface's shapes have.
  void run(Surface& surface);

  /// Whether any rank has a link. If none has, the rest is not kept up.
  bool has_links() const { return has_links_; }
  ConnectivityView<Face, Link> links() const { return links_.read(); }
  /// The face that has each link.
  ArrayView<const Face> owners() const { return owners_.read(); }
  Index link_count() const { return links_.values().size(); }
  const Group<Face>& linked() const { return linked_; }
  /// It brings the values of the other ranks' faces.
  const HaloPlan& plan() const { return plan_; }

  // These launch lambdas, which CUDA does not allow in a private method.
  void complete_shapes(Surface& surface) const;
  void build_tree(const Surface& surface, Index faces);
  HaloPlan plan_exchange(const Surface& surface) const;

 private:
  Communicator comm_;
  Queue queue_;
  ItemRange<Face> own_;
  std::vector<LatticeOffset> host_offsets_;
  NumArray<LatticeOffset> offsets_;
  Field<Face, Extent> extents_;  ///< Each is that of the face's image in the unit cell.
  FaceTree tree_;
  NumArray<Index> counts_;
  bool has_links_ = false;
  Connectivity<Face, Link> links_;
  NumArray<Face> owners_;
  Group<Face> linked_;
  HaloPlan plan_;
};

}  // namespace rankine::contact
