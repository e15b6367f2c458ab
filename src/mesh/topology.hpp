#pragma once

#include <any>
#include <map>
#include <memory>
#include <typeindex>

#include "comm/numbering.hpp"
#include "mesh/cell_tables.hpp"
#include "mesh/connectivity.hpp"
#include "mesh/exchange/ghost_layer.hpp"
#include "mesh/exchange/halo.hpp"
#include "mesh/field.hpp"
#include "mesh/group.hpp"

namespace rankine {

class Patches;

/// The items of one kind that a rank receives, from other ranks or across periodic sides.
struct Ghosts {
  Index item_count;  ///< It includes the ghosts.
  HaloPlan plan;
  NumArray<ShiftedItem> shifted;
};

using NodeCornerLists = Connectivity<Node, Index, batch_slice>;

/// Builds the lists of NodeCorners, for the mesh's own nodes.
NodeCornerLists list_node_corners(const Queue& queue, const Mesh& mesh, const GhostedCells& ghosted,
                                  const CornerNodes& corner_nodes);

/// The mesh on the device, with a layer of ghost cells. Each adjacency is built when it is first
/// asked for, so a run pays only for those that it uses. A view lasts as long as the Topology.
class Topology {
 public:
  /// Finds all faces and ghosts at once. Collective.
  Topology(Queue queue, const Mesh& mesh) : Topology(std::move(queue), mesh, {}) {
    ghosted_ = faces_ = std::make_shared<GhostLayer>(mesh);
  }

  /// Finds nothing yet, so any later call is collective. `beyond` has a negative code for each
  /// outer face, which `sides_across` gives there.
  Topology(Queue queue, const Mesh& mesh, std::vector<Index> beyond)
      : queue_(std::move(queue)), comm_(mesh.comm), mesh_(&mesh), beyond_(std::move(beyond)) {}

  /// All items of one kind on this rank, including the ghosts.
  template <class Item>
  ItemRange<Item> all() const {
    return {static_cast<Index>(ownership<Item>().owners.size())};
  }

  template <class Item>
  Group<Item> owned() const {
    std::vector<Item> items;
    for (Index i = 0; i < all<Item>().size(); ++i) {
      if (ownership<Item>().owners[i] == comm_.rank()) items.push_back({i});
    }
    return {queue_, "topology::owned", all<Item>(), items};
  }

  template <class Item>
  const Ownership& ownership() const {
    if (std::is_same_v<Item, Face>) return faces().faces;
    return std::is_same_v<Item, Cell> ? ghosted().cells : ghosted().nodes;
  }

  Field<Node, Point> positions() const {
    return {queue_, "topology::positions", ghosted().positions};
  }

  /// Returns the connectivity between two different kinds of item, from a cell to the cells across
  /// its faces, or from a node to the other ends of its edges. An owned item's list is complete,
  /// and its order does not depend on the number of ranks.
  template <class From, class To>
  ConnectivityView<From, To> connectivity() {
    using Result = Connectivity<From, To>;
    return cached<Result, From>(
               [&] { return Result(queue_, "topology::connectivity", lists<From, To>()); })
        .read();
  }

  /// Copies each owned item's value to the ranks that hold a copy of the item. Collective. Only
  /// the first call for a type of field allocates.
  template <class Item, class T>
  void synchronize(const Field<Item, T>& field) {
    if (field.size() != ghosts<Item>().item_count) {
      throw std::invalid_argument(field.label() + " has no room for the ghosts");
    }
    cached<Halo<T>, Item>([&] {
      return Halo<T>(queue_, comm_, "topology::halo", ghosts<Item>().plan);
    }).synchronize(field);
  }

  template <class Item>
  const Ghosts& ghosts() {
    return cached<Ghosts, Item>([&] {
      return Ghosts{all<Item>().size(),
                    plan_from_owners(comm_, ownership<Item>()),
                    {queue_, "topology::shifted", ownership<Item>().shifted}};
    });
  }

  // The rest needs the mesh to be alive still.

  const Mesh& mesh() const { return *mesh_; }
  const std::vector<Index>& beyond_faces() const { return beyond_; }

  /// As `synchronize`, but a periodic image is moved by its period.
  void synchronize_positions(const Field<Node, Real3>& positions);
  /// The plan that brings only the periodic copies among the mesh's nodes their primaries' values.
  HaloPlan plan_for_copies() const;
  /// Those of the mesh's own nodes.
  FieldView<Node, const Real3> initial_positions();

  /// The node at each corner of each cell, including the ghosts.
  CornerNodes corner_nodes();
  NodeCorners node_corners();
  /// For each side of the mesh's own cells, the number of the side that it meets, or else the code
  /// of its outer face. A side that has collapsed has -1. Side 2a is the low one along axis a.
  CellTable sides_across();
  Patches& patches();

  /// The adjacencies are made from this, on the host.
  const GhostedCells& ghosted() const;
  /// Frees it until it is next needed.
  void release_host_lists();

 private:
  template <class Result, class Key, class Make>
  Result& cached(const Make& make) {
    std::any& entry = cache_[typeid(std::pair<Result*, Key>)];
    if (!entry.has_value()) entry = make();
    return std::any_cast<Result&>(entry);
  }

  template <class From, class To>
  Lists<To> lists() {
    using Kinds = std::pair<From, To>;
    if constexpr (std::is_same_v<Kinds, std::pair<Cell, Node>>) {
      return faces().cell_nodes;
    } else if constexpr (std::is_same_v<Kinds, std::pair<Cell, Face>>) {
      return faces().cell_faces;
    } else if constexpr (std::is_same_v<Kinds, std::pair<Face, Node>>) {
      return faces().face_nodes;
    } else if constexpr (std::is_same_v<Kinds, std::pair<Cell, Cell>>) {
      return face_neighbours();
    } else if constexpr (std::is_same_v<Kinds, std::pair<Node, Node>>) {
      return edge_neighbours();
    } else {
      static_assert(!std::is_same_v<From, To>);
      return reversed<From, To>();
    }
  }

  template <class From, class To>
  Lists<To> reversed() {
    const Lists<From> forward = lists<To, From>();
    const auto by_number = sorted_with_indices(ownership<To>().numbers);
    return collect_lists<To>(all<From>().size(), [&](const auto& append) {
      for (const auto& [number, to] : by_number) {
        for (const From from : forward[to]) append(from.index, To{to});
      }
    });
  }

  const GhostLayer& faces() const;
  const NodeCornerLists& node_corner_lists();
  Lists<Cell> face_neighbours();
  Lists<Node> edge_neighbours();

  Queue queue_;
  Communicator comm_;
  const Mesh* mesh_;
  std::vector<Index> beyond_;
  mutable std::shared_ptr<const GhostedCells> ghosted_;
  mutable std::shared_ptr<const GhostLayer> faces_;
  std::map<std::type_index, std::any> cache_;
};

/// Copies the values of this rank's items between arrays with and without room for the ghosts.
template <class T>
void copy_own(const NumArray<T>& from, const NumArray<T>& to) {
  copy_bytes(to.queue(), to.data(), from.data(), lesser(from.size(), to.size()) * sizeof(T));
}

}  // namespace rankine
