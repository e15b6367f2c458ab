#include "io/deck/deck.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "comm/together.hpp"
#include "io/deck/sections.hpp"
#include "io/files.hpp"

namespace rankine {
namespace {

constexpr GlobalId many = 1'000'000'000'000'000;
constexpr std::size_t max_deck_bytes = 1 << 20;

/// The deck keys that a restart may change.
const std::vector<std::string> changeable{"time.end",   "time.max_cycles", "time.max_wall_minutes",
                                          "time.cfl",   "time.max_step",   "output",
                                          "checkpoint", "execution",       "verify"};

std::string read_name(const Value& name) {
  // XDMF has no way to escape a colon in a file's name.
  const auto unfit = [](unsigned char c) { return c < ' ' || c == '/' || c == ':' || c == '\\'; };
  name.replace(as_unicode(name.text()));
  if (name.text().empty() || name.text().size() > 200 || std::ranges::any_of(name.text(), unfit)) {
    throw name.fault("the output's name needs 1 to 200 bytes, without '/', '\\' or ':'");
  }
  return name.text();
}

Schedule read_schedule(const Value& root) {
  Schedule schedule;
  const Value time =
      root["time"].keys({"end", "max_cycles", "max_wall_minutes", "cfl", "max_step"});
  schedule.end = time["end"].above(0);
  if (const auto cycles = time.find("max_cycles")) schedule.max_cycles = cycles->integer(1, many);
  if (const auto minutes = time.find("max_wall_minutes"))
    schedule.max_wall_minutes = minutes->above(0);

  const Value output = root.section("output").keys({"dumps", "history_cycles", "gauge_cycles"});
  schedule.dumps = static_cast<int>(output.get("dumps", "1").integer(0, 1'000'000));
  schedule.history_cycles = output.get("history_cycles", "20").integer(1, many);
  if (const auto cycles = output.find("gauge_cycles"))
    schedule.gauge_cycles = cycles->integer(1, many);

  const Value checkpoint =
      root.section("checkpoint").keys({"every_cycles", "every_minutes", "keep"});
  if (const auto cycles = checkpoint.find("every_cycles"))
    schedule.checkpoint_cycles = cycles->integer(1, many);
  if (const auto minutes = checkpoint.find("every_minutes"))
    schedule.checkpoint_minutes = minutes->above(0);
  schedule.checkpoints_kept = static_cast<int>(checkpoint.get("keep", "2").integer(1, 1'000'000));
  return schedule;
}

Ordering read_ordering(const Value& section) {
  return static_cast<Ordering>(
      section.get("ordering", "hilbert").choice({"hilbert", "input", "random"}));
}

Tuning read_tuning(const Value& section, bool on_gpu, bool plain) {
  Tuning tuning;
  const Value memory = section.get("memory", "device");
  tuning.memory = std::array{Memory::device, Memory::pinned,
                             Memory::managed}[memory.choice({"device", "pinned", "managed"})];
  if (tuning.memory != Memory::device && !on_gpu)
    throw memory.fault("is a choice only for a GPU, and this run is on the CPU");
  if (const auto size = section.find("block_size")) {
    if (!on_gpu) throw size->fault("is a choice only for a GPU, and this run is on the CPU");
    tuning.block_size = static_cast<int>(size->integer(32, loop_threads));
    if (tuning.block_size % 32 != 0) throw size->fault("must be a multiple of 32");
  }
  tuning.overlap = section.get("overlap", "true").choice({"true", "false"}) == 0;
  const Value reductions = section.get("reductions", "tree");
  tuning.atomic_reductions = reductions.choice({"tree", "atomic"}) == 1;
  if (tuning.atomic_reductions && plain)
    throw reductions.fault("'atomic' needs execution.kernels: fused");
  return tuning;
}

Execution read_execution(const Value& section) {
  section.keys({"backend", "kernels", "assembly", "forces", "patch_cells", "gpu_aware_mpi",
                "ordering", "memory", "block_size", "overlap", "reductions"});
  Execution execution;
  const std::vector<Backend> built = built_backends();
  const Value backend = section.get("backend", std::string(name_of(built.back())));
  execution.backend = static_cast<Backend>(backend.choice({"serial", "threads", "device"}));
  if (std::ranges::count(built, execution.backend) == 0) {
    throw backend.fault(fmt::format(
        "this build has no {} back end; 'rankine info' lists those it has", backend.text()));
  }

  const bool plain = section.get("kernels", "fused").choice({"fused", "plain"}) == 1;
  const Value assembly = section.get("assembly", "gather");
  const bool atomic = assembly.choice({"gather", "atomic"}) == 1;
  if (atomic && !plain) throw assembly.fault("'atomic' needs execution.kernels: plain");
  const std::size_t forces = section.get("forces", "auto").choice({"auto", "stored", "recomputed"});
  const bool storing = forces == 0 ? execution.backend != Backend::device : forces == 1;
  execution.kernels = plain ? (atomic ? Kernels::plain_atomic : Kernels::plain)
                            : (storing ? Kernels::fused_storing : Kernels::fused);

  execution.patch_cells = static_cast<int>(
      section.get("patch_cells", std::to_string(default_patch_cells)).integer(1, max_patch_cells));
  const std::size_t aware = section.get("gpu_aware_mpi", "auto").choice({"auto", "true", "false"});
  if (aware > 0) execution.gpu_aware_mpi = aware == 1;
  execution.ordering = read_ordering(section);
  execution.tuning = read_tuning(section, execution.backend == Backend::device, plain);
  return execution;
}

}  // namespace

void Deck::check_dimension(int dimension) const {
  if (dimension == 3 && !mesh.geometry_origin.empty())
    throw bad_input(mesh.geometry_origin + ": is for a 2D mesh, and this one is 3D");
  for (const VectorUse& vector : vectors) {
    if (dimension == 3 && vector.components != 3) {
      throw bad_input(vector.origin + ": the mesh is 3D, so this needs three values");
    }
    if (dimension == 2 && !vector.planar) {
      throw bad_input(vector.origin +
                      ": the mesh is 2D, so this needs two values, or a third of 0");
    }
  }
}

Deck parse_deck(const std::string& text, const std::filesystem::path& path,
                const std::vector<std::string>& overrides, const Tables& known) {
  Deck deck;
  deck.tables = known;
  Tree tree = parse_yaml(text, path.string());
  const Value root(tree, &deck.tables);
  root.entries();
  for (const std::string& assignment : overrides) apply_override(tree, assignment);
  root.keys({"name", "mesh", "groups", "materials", "initial", "deposit", "boundaries", "source",
             "gravity", "tables", "gauges", "time", "scheme", "execution", "output", "checkpoint",
             "verify"});

  if (const auto tables = root.find("tables"))
    read_tables(*tables, path.parent_path(), deck.tables);
  deck.name = read_name(root.get("name", path.stem().string()));
  read_mesh(root["mesh"], path.parent_path(), deck);
  deck.schedule = read_schedule(root);
  read_problem(root, deck);
  if (const auto gauges = root.find("gauges")) read_gauges(*gauges, deck);
  deck.execution = read_execution(root.section("execution"));
  if (const auto verify = root.find("verify")) read_verification(*verify, deck);
  if (deck.mesh.box) deck.check_dimension(deck.mesh.box->dimension);
  deck.text = to_yaml(tree);
  return deck;
}

Deck load_deck(const Communicator& comm, const std::filesystem::path& path,
               const std::vector<std::string>& overrides) {
  std::string text;
  on_root(comm, [&] {
    text = read_input(path, max_deck_bytes + 1);
    if (text.size() > max_deck_bytes)
      throw bad_input(path.string() + ": a deck is at most 1 MiB; is this file a deck?");
  });
  text = comm.broadcast(text);
  return together(comm, [&] { return parse_deck(text, path, overrides); });
}

Deck parse_restart_deck(const std::string& text, const std::filesystem::path& path,
                        const std::vector<std::string>& overrides, const Tables& known) {
  std::vector<std::string> all{"execution.backend=null", "execution.gpu_aware_mpi=null",
                               "execution.memory=null", "execution.block_size=null"};
  // A checkpoint from an earlier version may hold a time.cfl above 1, which is not accepted now.
  Tree stored = parse_yaml(text, path.string());
  if (Value(stored, &known)["time"].get("cfl", "1").number() > 1) all.emplace_back("time.cfl=1");
  for (const std::string& assignment : overrides) {
    const auto names = [&](const std::string& key) {
      return assignment.starts_with(key + "=") || assignment.starts_with(key + ".");
    };
    if (std::ranges::none_of(changeable, names)) {
      throw bad_input(fmt::format(
          "--set {}: a restart keeps its mesh, materials and problem; it can change only: {}",
          assignment, fmt::join(changeable, ", ")));
    }
    all.push_back(assignment);
  }
  Deck deck = parse_deck(text, path, all, known);
  const Value execution = Value(stored, &known).section("execution");
  if (deck.execution.ordering != read_ordering(execution))
    throw bad_input("execution.ordering: a restart keeps the order of its checkpoint");
  return deck;
}

bool is_same_problem(const Deck& a, const Deck& b) {
  const auto problem_of = [](const Deck& deck) {
    Tree tree = parse_yaml(deck.text, deck.name);
    for (const std::string& key : changeable) apply_override(tree, key + "=null");
    return to_yaml(tree);
  };
  return problem_of(a) == problem_of(b);
}

}  // namespace rankine
