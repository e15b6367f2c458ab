#include "hydro/boundary/contact/impulses.hpp"

#include "accel/filter.hpp"
#include "hydro/boundary/contact/pairing.hpp"

namespace rankine::contact {

constexpr const char* pair_label = "contact::pairs";
constexpr const char* impulse_label = "contact::impulses";

/// Whether corner i % 4 of linked face i / 4 leads its node.
struct Leads {
  GroupView<Face> linked;
  FieldView<Face, const SurfaceFace> faces;
  RANKINE_FUNCTION bool operator()(Index i) const { return faces[linked[i / 4]].leads[i % 4]; }
};

/// How the nodes of a pair give way to its impulse.
struct Yield {
  Real compliance = 0;  ///< The speed at which a unit impulse parts them.
  Real freedom = 0;     ///< Their share that the conditions leave free to move that way.

  /// A node counts as lighter by its `crowding`, which is the area of all its pairs over that of
  /// this one. So their impulses cannot overshoot together, and one sweep finds a uniform pressure.
  /// The floors keep it from being thrown as by a lever, where it has a small weight or a wall
  /// nearly blocks it, and the other nodes are driven.
  RANKINE_FUNCTION void add(Real weight, const Pair& pair, const Real3x3& mobility, Real crowding) {
    const Real3 gain = mobility * pair.direction;
    const Real most = greater(norm(mobility.x), greater(norm(mobility.y), norm(mobility.z)));
    if (!(most > 0)) return;
    compliance += weight * greater(crowding, pair.bare_share() / 2) *
                  greater(dot(pair.normal, gain), norm(gain) / 4);
    freedom += weight * norm(gain) / most;
  }
};

/// One sweep of Jacobi's method.
struct Relax {
  Real dt;
  double pace;
  bool spreads;
  FieldView<Face, const Motion> motions;
  FieldView<Face, const Pairs> pairs;
  FieldView<Face, const std::array<Real4, 4>> corners;
  FieldView<Face, Sizes> sizes;
  FieldView<Face, Approach> approaches;

  RANKINE_FUNCTION void operator()(Face f) const {
    Real deepest = 0;
    for (int slot = 0; slot < Pairs::most; ++slot) {
      if (!pairs[f].has(slot)) continue;
      const Pair& pair = pairs[f].slots[slot];
      Yield sum;
      for (int k = 0; k < 4; ++k) {
        if (pair.own_weights[k] > 0)
          sum.add(pair.own_weights[k], pair, motions[f].mobilities[k],
                  corners[f][k].scalar / pairs[f].own_area(slot));
        if (pair.weights[k] > 0)
          sum.add(pair.weights[k], pair, motions[pair.face].mobilities[k],
                  corners[pair.face][k].scalar / pair.area);
      }
      const Real next_depth =
          pair.depth - dt * dot(pair.normal, relative_velocity(f, pair, CornerVelocity{corners}));
      // Both sides may be driven, or be held by walls. Then nothing can keep them apart.
      const bool yields = sum.freedom > Real(least_freedom);
      if (yields) {
        const auto excess = static_cast<Real>(boundary::excess_depth(pair.depth, next_depth, pace));
        Real& size = sizes[f].whole[slot];
        size = greater(size + excess / (dt * sum.compliance), Real(0));
      }
      deepest = greater((yields ? pair.depth : next_depth) / pair.thickness, deepest);
    }
    if (spreads) sizes[f].find_pressures(pairs[f]);
    approaches[f].overlap = deepest;
  }
};

Impulses::Impulses(const Communicator& comm, Surface& surface, const Search& search)
    : queue_(surface.shapes.queue()),
      surface_(surface),
      search_(search),
      motions_(surface, comm, search.plan()),
      pairs_(surface, comm, search.plan()),
      sizes_(surface, comm, search.plan()),
      corners_(surface, comm, search.plan()),
      approaches_(queue_, impulse_label, surface.faces.size()),
      leaders_(queue_, pair_label, 4 * search.linked().size()),
      leader_count_(filter(pair_label, Range(leaders_.size()),
                           Leads{search.linked().items(), surface.faces.read()}, leaders_)),
      incoming_(queue_, pair_label, search.link_count()) {
  if (surface.has_fluid) spread_.emplace(comm, surface, search);
}

void Impulses::find_pairs(const Conditions& conditions) {
  const Stage stage(queue_, pair_label);
  const auto linked = search_.linked().items();
  const auto links = search_.links();
  const auto shapes = surface_.shapes.read();
  const int dimension = surface_.dimension;
  for_each(queue_, pair_label, linked,
           DescribeMotions{dimension, surface_.has_axis, conditions, surface_.faces.read(), shapes,
                           motions_.write(), surface_.sums.terms().write()});
  motions_.share();
  if (spread_) spread_->find_overlaps(motions_.read());
  surface_.sums.exchange();

  const Pairing pairing{dimension,  surface_.has_axis,     surface_.unit_cell,
                        conditions, surface_.faces.read(), shapes,
                        links,      motions_.read(),       pairs_.write()};
  const PairNode pair_node{pairing, surface_.sums.read()};
  const auto leaders = leaders_.read();
  for_each(
      queue_, pair_label, Range(leader_count_),
      KOKKOS_LAMBDA(Index i) { pair_node(linked[leaders[i] / 4], leaders[i] % 4); });
  for_each(queue_, pair_label, linked, ChoosePairs{pairing, approaches_.write()});
  pairs_.share();

  const auto pairs = pairs_.read();
  const auto incoming = incoming_.write();
  for_each(
      queue_, pair_label, linked, KOKKOS_LAMBDA(Face f) {
        Index place = links.starts[f.index];
        for (const Link& link : links[f]) {
          incoming[place++] = link.face.index == Link::axis
                                  ? 0
                                  : pairs[link.face].naming(shapes[f].key - key_of(0, link.offset));
        }
      });
}

void Impulses::push(const Conditions& conditions) {
  find_pairs(conditions);
  // At time zero, the pairs only limit the first step.
  if (conditions.step.dt == 0) return;

  const Stage stage(queue_, impulse_label);
  const auto linked = search_.linked().items();
  sizes_.fill({});
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    add_up(false);
    find_velocities();
    for_each(queue_, impulse_label, linked,
             Relax{conditions.step.dt, conditions.step.pace, spread_.has_value(), motions_.read(),
                   pairs_.read(), corners_.read(), sizes_.write(), approaches_.write()});
    sizes_.share();
    if (spread_) spread_->press(sizes_.read());
  }
  if (spread_) spread_->balance_momentum(motions_.read());
  add_up(false);
  const AssemblyView sums = surface_.sums.read();
  const boundary::StepView step = conditions.step;
  for_each(
      queue_, impulse_label, surface_.nodes.items(), KOKKOS_LAMBDA(Node node) {
        const Real3 impulse = sums.sum(node).vector;
        if (!(impulse == Real3{})) step.new_velocity[node] += impulse / step.mass[node];
      });
}

// Each face gathers from the pairs that name it, in the order of its links. Its corners' terms get
// the impulses, and their areas. The nodes of a wall have moved away from it, so either the walls
// have terms, or the other faces.
void Impulses::add_up(bool on_walls) {
  const auto shapes = surface_.shapes.read();
  const auto links = search_.links();
  const auto incoming = incoming_.read();
  const SpreadView spread = read_spread();
  const auto pairs = pairs_.read();
  const auto sizes = sizes_.read();
  const auto terms = surface_.sums.terms().write();
  for_each(
      queue_, impulse_label, search_.linked().items(), KOKKOS_LAMBDA(Face f) {
        std::array<Real4, 4> sums{};
        if (shapes[f].is_wall == on_walls) spread.add_impulses(f, sums);
        Index place = links.starts[f.index];
        for (const Link& link : links[f]) {
          const unsigned slots = shapes[f].is_wall == on_walls ? incoming[place++] : 0;
          for (int slot = 0; slots >> slot != 0; ++slot) {
            if ((slots >> slot & 1) == 0) continue;
            const Pair& pair = pairs[link.face].slots[slot];
            const Real3 impulse = sizes[link.face].at_point(slot, pair) * pair.direction;
            RANKINE_UNROLL
            for (int k = 0; k < 4; ++k)
              sums[k] += {-pair.weights[k] * impulse, pair.weights[k] * (pair.area - pair.covered)};
          }
        }
        for (int slot = 0; slot < Pairs::most; ++slot) {
          const Pairs& own = pairs[f];
          if (on_walls || !own.has(slot)) continue;
          const Pair& pair = own.slots[slot];
          const Real3 impulse = sizes[f].at_point(slot, pair) * pair.direction;
          const Real area = own.added_area(slot);
          RANKINE_UNROLL
          for (int k = 0; k < 4; ++k)
            sums[k] += {pair.own_weights[k] * impulse, pair.own_weights[k] * area};
        }
        RANKINE_UNROLL
        for (int k = 0; k < 4; ++k) terms[4 * f.index + k] = sums[k];
      });
  surface_.sums.exchange();
}

void Impulses::find_velocities() {
  const auto linked = search_.linked().items();
  const auto faces = surface_.faces.read();
  const auto motions = motions_.read();
  const AssemblyView sums = surface_.sums.read();
  const auto corners = corners_.write();
  for_each(
      queue_, impulse_label, Range(4 * linked.size()), KOKKOS_LAMBDA(Index i) {
        const Face f = linked[i / 4];
        const int k = i % 4;
        const Real4 sum = sums.sum(faces[f].nodes[k]);
        corners[f][k] = {madd(motions[f].mobilities[k], sum.vector, motions[f].velocities[k]),
                         sum.scalar};
      });
  corners_.share();
}

void Impulses::load_walls(const Group<Node>& boundary, const ArrayView<Real3>& borne) {
  add_up(true);
  const AssemblyView sums = surface_.sums.read();
  for_each(
      queue_, impulse_label, boundary.members(),
      KOKKOS_LAMBDA(Member<Node> member) { borne[member.place] += sums.sum(member.item).vector; });
}

// An impulse works on the mean of the velocities before and after the step. What it takes from the
// kinetic energy is heat at its node.
void Impulses::find_heat(const boundary::StepView& step) {
  const Stage stage(queue_, "contact::heat");
  const auto linked = search_.linked().items();
  const auto faces = surface_.faces.read();
  const auto shapes = surface_.shapes.read();
  const auto corners = corners_.write();
  for_each(
      queue_, stage.name(), linked, KOKKOS_LAMBDA(Face f) {
        for (int k = 0; k < 4 && !shapes[f].is_wall; ++k) {
          const Node node = faces[f].nodes[k];
          corners[f][k].vector = Real(0.5) * (step.old_velocity[node] + step.new_velocity[node]);
        }
      });
  corners_.share();

  const SpreadView spread = read_spread();
  const CornerVelocity means{corners_.read()};
  const Real excess_work = spread_ ? spread_->excess_work(means) : 0;
  const auto pairs = pairs_.read();
  const auto sizes = sizes_.read();
  const auto terms = surface_.sums.terms().write();
  for_each(
      queue_, stage.name(), linked, KOKKOS_LAMBDA(Face f) {
        std::array<Real, 4> heats{};
        spread.add_heats(f, means, excess_work, heats);
        for (int slot = 0; slot < Pairs::most; ++slot) {
          if (!pairs[f].has(slot)) continue;
          const Pair& pair = pairs[f].slots[slot];
          const Real heat = -sizes[f].at_point(slot, pair) *
                            dot(pair.direction, relative_velocity(f, pair, means));
          RANKINE_UNROLL
          for (int k = 0; k < 4; ++k) heats[k] += pair.own_weights[k] * heat;
        }
        RANKINE_UNROLL
        for (int k = 0; k < 4; ++k) terms[4 * f.index + k] = {{}, heats[k]};
      });
  surface_.sums.exchange();
}

}  // namespace rankine::contact
