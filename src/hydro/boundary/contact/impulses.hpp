// The impulses that keep the nodes of all pairs out of their faces. docs/contact.md has the
// formulas. Everything is collective.
#pragma once

#include <optional>

#include "hydro/boundary/contact/motions.hpp"
#include "hydro/boundary/contact/spread.hpp"

namespace rankine::contact {

/// It serves one search's links.
class Impulses {
 public:
  Impulses(const Communicator& comm, Surface& surface, const Search& search);

  /// Adds the impulses to the step's new velocities, before the conditions constrain them.
  void push(const Conditions& conditions);
  /// Adds what the walls' faces have borne to the impulses at the boundary's nodes, for the gauges.
  void load_walls(const Group<Node>& boundary, const ArrayView<Real3>& borne);
  /// Once the velocities are final, this leaves each node's heat as the scalar of the surface's
  /// sums.
  void find_heat(const boundary::StepView& step);

  /// Those of the last step.
  const Field<Face, Approach>& approaches() const { return approaches_; }

  // These launch lambdas, which CUDA does not allow in a private method.
  void find_pairs(const Conditions& conditions);
  void add_up(bool on_walls);
  void find_velocities();

 private:
  SpreadView read_spread() const { return spread_ ? spread_->read() : SpreadView{}; }

  Queue queue_;
  Surface& surface_;
  const Search& search_;
  SharedField<Motion> motions_;
  SharedField<Pairs> pairs_;
  SharedField<Sizes> sizes_;
  /// The velocity of each corner, and the area of all pairs at its node.
  SharedField<std::array<Real4, 4>> corners_;
  Field<Face, Approach> approaches_;
  NumArray<Index> leaders_;  ///< The linked faces' corners that lead their nodes.
  Index leader_count_;
  /// For each link, a bit for each of the other face's pairs that names this face.
  NumArray<unsigned> incoming_;
  std::optional<Spread> spread_;  ///< Only a fluid has one.
};

}  // namespace rankine::contact
