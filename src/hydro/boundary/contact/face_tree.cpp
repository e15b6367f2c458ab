#include "hydro/boundary/contact/face_tree.hpp"

#include "accel/sort.hpp"

namespace rankine::contact {

constexpr const char* tree_label = "contact::tree";

/// Interleaves ten bits of each coordinate of a point in the unit cube.
RANKINE_FUNCTION std::uint32_t morton_key(const Point& point) {
  std::uint32_t key = 0;
  RANKINE_UNROLL
  for (int axis = 0; axis < 3; ++axis) {
    const auto bits = static_cast<std::uint32_t>(lesser(greater(1024 * point[axis], 0.0), 1023.0));
    for (int b = 0; b < 10; ++b) key |= (bits >> b & 1) << (3 * b + axis);
  }
  return key;
}

FaceTree::FaceTree(const Queue& queue)
    : starts_(queue, tree_label, host_starts_),
      boxes_(queue, tree_label, 0),
      keys_(queue, tree_label, 0),
      faces_(queue, tree_label, 0) {}

void FaceTree::build(const ArrayView<const Extent>& of_faces) {
  constexpr Index fan = FaceTreeView::fan;
  const Queue queue = boxes_.queue();
  if (of_faces.size() != faces_.size()) {
    host_starts_ = {0, of_faces.size()};
    for (Index count = of_faces.size(); count > 1;) {
      count = (count + fan - 1) / fan;
      host_starts_.push_back(host_starts_.back() + count);
    }
    starts_ = {queue, tree_label, host_starts_};
    boxes_ = {queue, tree_label, host_starts_.back()};
    keys_ = {queue, tree_label, of_faces.size()};
    faces_ = {queue, tree_label, of_faces.size()};
  }

  const Bounds whole = reduce<Bounds>(
      queue, tree_label, of_faces,
      KOKKOS_LAMBDA(const Extent& face, Bounds& all) { all.merge(face.place); });
  const double per_side = 1 / whole.longest_side();
  const auto keys = keys_.write();
  const auto faces = faces_.write();
  for_each(
      queue, tree_label, Range(faces.size()), KOKKOS_LAMBDA(Index f) {
        keys[f] = morton_key(per_side * (of_faces[f].place.centre() - whole.low));
        faces[f] = f;
      });
  sort_by_key(tree_label, keys_, faces_);

  const auto boxes = boxes_.write();
  for_each(
      queue, tree_label, Range(faces.size()),
      KOKKOS_LAMBDA(Index leaf) { boxes[leaf] = of_faces[faces[leaf]]; });
  for (std::size_t level = 1; level + 1 < host_starts_.size(); ++level) {
    const Index below = host_starts_[level - 1];
    const Index first = host_starts_[level];
    for_each(
        queue, tree_label, Range(host_starts_[level + 1] - first), KOKKOS_LAMBDA(Index i) {
          Extent all;
          for (Index child = below + fan * i; child < lesser(below + fan * (i + 1), first); ++child)
            all.merge(boxes[child]);
          boxes[first + i] = all;
        });
  }
}

std::vector<Extent> FaceTree::outline() const {
  // Every rank gets every other one's outline.
  constexpr Index most_boxes = 32;
  std::size_t level = 0;
  while (host_starts_[level + 1] - host_starts_[level] > most_boxes) ++level;
  std::vector<Extent> boxes(host_starts_[level + 1] - host_starts_[level]);
  copy_bytes(boxes_.queue(), boxes.data(), boxes_.data() + host_starts_[level],
             boxes.size() * sizeof(Extent));
  boxes_.queue().barrier();
  return boxes;
}

}  // namespace rankine::contact
