#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "accel/runner.hpp"
#include "hydro/problem.hpp"
#include "hydro/solver.hpp"
#include "io/table/table.hpp"
#include "mesh/box.hpp"
#include "verify/errors.hpp"

namespace rankine {

struct MeshRecipe {
  std::optional<Box> box;
  std::filesystem::path file;  ///< The Gmsh file, used if there is no box.
  int refinements = 0;
  std::function<Point(const Point&)> map;  ///< May be empty.
  /// The axes along which a box is periodic, or for a file, whether its translations are used.
  std::vector<int> periodic_axes;
  bool periodic = false;
  std::string origin;
  std::string geometry_origin;  ///< It is empty unless the deck says that the mesh is axisymmetric.
  std::string periodic_origin;
};

/// When a run stops and when it writes output. Zero means "no limit" or "never".
struct Schedule {
  double end = 0;
  GlobalId max_cycles = 0;
  double max_wall_minutes = 0;
  int dumps = 0;
  GlobalId history_cycles = 0;
  GlobalId gauge_cycles = 1;
  GlobalId checkpoint_cycles = 0;
  double checkpoint_minutes = 0;
  int checkpoints_kept = 0;

  bool is_over(GlobalId cycle, double time) const {
    return time >= end || (max_cycles > 0 && cycle >= max_cycles);
  }
};

struct Execution {
  Backend backend = Backend::serial;
  Kernels kernels = Kernels::fused;
  int patch_cells = 0;
  std::optional<bool> gpu_aware_mpi;  ///< If unset, the MPI library is queried.
  Ordering ordering = Ordering::hilbert;
  Tuning tuning{};

  Runner runner() const { return Runner(backend, tuning); }
};

struct Verification {
  std::function<Solution(int mesh_dimension)> solution;
  Errors limits;
};

/// Records a vector given in the deck, so that its length can be checked later: the dimension of a
/// Gmsh mesh is known only after the deck has been read.
struct VectorUse {
  std::string origin;
  int components;
  bool planar;  ///< True if the z component is absent or always zero.
};

struct Deck {
  std::string name;
  MeshRecipe mesh;
  Problem problem;
  Schedule schedule;
  Execution execution;
  std::optional<Verification> verification;
  Tables tables;
  std::vector<VectorUse> vectors;
  std::string text;  ///< The deck as YAML, with overrides applied and defaults filled in.

  /// Throws if a vector does not suit a mesh of this dimension.
  void check_dimension(int dimension) const;
};

/// `path` is the file name shown in error messages. A relative mesh path starts from its folder.
/// The `known` tables are not read again.
Deck parse_deck(const std::string& text, const std::filesystem::path& path,
                const std::vector<std::string>& overrides, const Tables& known = {});

/// Reads the file on the root rank, broadcasts it, and parses it on every rank. Collective.
Deck load_deck(const Communicator& comm, const std::filesystem::path& path,
               const std::vector<std::string>& overrides);

/// Parses the deck stored in a checkpoint. The back end and the settings that only a GPU has revert
/// to this machine's defaults unless overridden. Throws if an override would change the problem.
Deck parse_restart_deck(const std::string& text, const std::filesystem::path& path,
                        const std::vector<std::string>& overrides, const Tables& known);

/// Whether two decks differ only in what a restart may change.
bool is_same_problem(const Deck& a, const Deck& b);

}  // namespace rankine
