// Runs a GPU team's code on the host, with one CPU thread for each GPU thread.
#include "mesh/patch/gpu/patch_by_threads.hpp"

#include <barrier>
#include <map>
#include <set>
#include <thread>

#include "accel/teams.hpp"
#include "support.hpp"

namespace rankine {
namespace {

struct HostTeam {
  std::barrier<>* team_barrier;
  int rank;
  int threads;
  std::byte* scratch;

  int thread() const { return rank; }
  int size() const { return threads; }
  void barrier() const { team_barrier->arrive_and_wait(); }
};

RANKINE_FUNCTION Real input_of(Node node, int n) {
  return Real(1) / static_cast<Real>(3 + 7 * node.index + n);
}

/// A test kernel. Each corner's term is some inputs of the next corner, times the cell's weight.
/// Each cell swaps the two numbers that it has cached, and stores their difference.
template <int Corners>
struct Mix {
  static constexpr int corners = Corners;
  static constexpr int node_inputs = 7;
  static constexpr bool sums_at_nodes = true;

  FieldView<Cell, const Real> weight;
  int* visits;
  FieldView<Cell, Real> difference;
  Real* kept;

  void prefetch_node(Node) const {}
  RANKINE_FUNCTION void update_node(Node node, const std::array<Real, node_inputs>& inputs) const {
    visits[node.index] += inputs == read_node(node) ? 1 : 100;
  }

  RANKINE_FUNCTION std::array<Real, node_inputs> read_node(Node node) const {
    std::array<Real, node_inputs> all{};
    for (int n = 0; n < node_inputs; ++n) all[n] = input_of(node, n);
    return all;
  }

  template <class Cells>
  RANKINE_FUNCTION Real read_cells(const Cells& cells) const {
    return cells.load(weight);
  }
  template <class Cells>
  RANKINE_FUNCTION Real operator()(Cells& cells, Real own) const {
    const auto found = cells.template corner_inputs<6>(1);
    for (int k = 0; k < corners; ++k) {
      const auto& next = found[(k + 1) % corners];
      cells.add_at_corner(k, {own * Real3{next[0], next[2], next[3]}, own * next[5]});
    }
    const auto before = cells.template read_cache<2>(kept);
    cells.store(difference, before[1] - before[0]);
    cells.write_cache(kept, std::array<Real, 2>{before[1], before[0]});
    return own / before[0];  // Infinite on a spare thread, which reads no cache.
  }
};

struct WithoutNodeUpdate : Mix<4> {
  void update_node(Node, const std::array<Real, node_inputs>&) const = delete;
};
static_assert(PatchKernel<Mix<4>, CellThread<HostTeam, Mix<4>, false>>);
static_assert(!PatchKernel<WithoutNodeUpdate, CellThread<HostTeam, Mix<4>, false>>);

template <int Corners, bool Scarce>
void expect_plain_sums(const Mesh& mesh) {
  const PatchLayout& layout = mesh.patches;
  const std::vector<Patch> patches = PatchList(mesh).patches;
  const ThreadPlan plan(mesh, patches, ScratchChunk<Scarce>::per_term);
  const int team_size = whole_waves(plan.threads);
  std::vector<int> visits(mesh.nodes().size());
  std::vector<Real> weights(mesh.corners.size());
  for (std::size_t c = 0; c < weights.size(); ++c)
    weights[c] = static_cast<Real>(mix_bits(c) % 1000);
  const std::size_t count = weights.size();
  std::vector<Real> differences(count);
  std::vector<Real> kept(count, 1);
  kept.insert(kept.end(), weights.begin(), weights.end());
  std::vector<Real4> sums(plan.sum_of_slot.size());
  std::vector<Real> maxima(patches.size() * maxima_per_team);

  const std::size_t bytes =
      ThreadScratch<Mix<Corners>, Scarce>::bytes(plan.row_count, plan.offset_count, team_size);
  std::vector<std::byte> scratch(bytes);
  std::barrier<> team_barrier(team_size);
  std::vector<std::jthread> team(team_size);
  for (int t = 0; t < team_size; ++t) {
    team[t] = std::jthread([&, t] {
      const ThreadView view{patches.data(),   layout.size(),           plan.loads.data(),
                            plan.runs.data(), plan.corner_rows.data(), plan.corner_offsets.data(),
                            plan.stride,      plan.row_count,          plan.offset_count,
                            weights.size()};
      const Mix<Corners> kernel{{{weights.data(), weights.size()}},
                                visits.data(),
                                {{differences.data(), count}},
                                kept.data()};
      for (Index p = 0; p < layout.size(); ++p) {
        run_by_threads<Scarce>(HostTeam{&team_barrier, t, team_size, scratch.data()}, view, p,
                               kernel, {sums.data(), maxima.data()});
        team_barrier.arrive_and_wait();
      }
    });
  }
  team.clear();

  ASSERT_GT(team_size, 0);
  for (std::size_t c = 0; c < count; ++c) {
    ASSERT_EQ(differences[c], weights[c] - 1) << c;
    ASSERT_TRUE(kept[c] == weights[c] && kept[count + c] == 1) << c;
  }
  for (const Node node : layout.slot_nodes) ASSERT_EQ(visits[node.index], 1) << node.index;
  for (Index p = 0; p < layout.size(); ++p) {
    std::map<Node, Real4> expected;
    Real largest_weight = 0;
    for (Index c = patches[p].first_cell; c < patches[p].first_cell + patches[p].cells; ++c) {
      for (int k = 0; k < Corners; ++k) {
        const Node next = mesh.corners[c][(k + 1) % Corners];
        expected[mesh.corners[c][k]] +=
            {weights[c] * Real3{input_of(next, 1), input_of(next, 3), input_of(next, 4)},
             weights[c] * input_of(next, 6)};
      }
      largest_weight = greater(weights[c], largest_weight);
    }
    EXPECT_EQ(std::ranges::max(std::span(maxima).subspan(p * maxima_per_team, maxima_per_team)),
              largest_weight);
    for (Index s = patches[p].first_slot; s < patches[p].first_slot + patches[p].slots; ++s) {
      const Real4 sum = expected.extract(layout.slot_nodes[s]).mapped();
      const Real4& found = sums[plan.sum_of_slot[s]];
      ASSERT_TRUE(found.vector == sum.vector && found.scalar == sum.scalar) << s;
    }
  }
}

/// With its cells rotated at random, or collapsed into pyramids, a mesh has no good colouring.
Mesh awkward_mesh(int dimension, int patch_cells) {
  const Communicator self = Communicator::self();
  Slab slab = box_slab(self, {dimension, {7, 5, dimension == 3 ? 3 : 1}});
  std::mt19937 random(5);
  for (SlabCell& cell : slab.cells) {
    const auto turn = static_cast<int>(random() % 4);
    for (Node* face : {cell.corners.data(), &cell.corners[4]})
      std::rotate(face, face + turn, face + 4);
  }
  Mesh mesh(self, std::move(slab), patch_cells);
  for (Index c = 0; c < mesh.cells().size(); c += 2)
    std::fill_n(mesh.corners[c].begin() + 2, 6, Node{0});
  // A mesh's nodes are numbered in the order in which its cells first use them.
  std::map<Node, Node> renumbered;
  for (Corners& cell : mesh.corners) {
    for (Node& node : std::span(cell).first(corner_count(dimension)))
      node =
          renumbered.try_emplace(node, Node{static_cast<Index>(renumbered.size())}).first->second;
  }
  mesh.patches = cut_patches(dimension, mesh.corners, patch_cells);
  return mesh;
}

TEST(MeshThreads, ATeamSumsInTheOrderOfTheCells) {
  for (const int patch_cells : {64, 37, 5}) {
    for (const Mesh& mesh : {awkward_mesh(3, patch_cells),
                             Mesh(world(), box_slab(world(), {3, {8, 4, 5}}), patch_cells)}) {
      if (mesh.corners.empty()) continue;
      expect_plain_sums<8, false>(mesh);
      expect_plain_sums<8, true>(mesh);
    }
    expect_plain_sums<4, false>(awkward_mesh(2, patch_cells));
    expect_plain_sums<4, true>(awkward_mesh(2, patch_cells));
  }
}

TEST(MeshThreads, AThinPatchGetsThreadsForAllOfItsNodes) {
  expect_plain_sums<8, false>(
      Mesh(Communicator::self(), box_slab(Communicator::self(), {3, {61, 1, 1}})));
}

TEST(MeshThreads, EightNeighbouringCellsOfABrickUseEveryBank) {
  const Mesh mesh(Communicator::self(), box_slab(Communicator::self(), {3, {24, 24, 24}}));
  const ThreadPlan plan(mesh, PatchList(mesh).patches, 2);
  for (const auto* addresses : {&plan.corner_rows, &plan.corner_offsets}) {
    for (std::size_t group = 0; group < mesh.corners.size(); ++group) {
      std::set<int> banks;
      for (int cell = 0; cell < 8; ++cell)
        banks.insert((*addresses)[group / 8 * 64 + cell * 8 + group % 8] % bank_count);
      ASSERT_EQ(banks.size(), bank_count) << group;
    }
  }
}

}  // namespace
}  // namespace rankine
