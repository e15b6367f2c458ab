#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "accel/backend.hpp"
#include "hydro/problem.hpp"
#include "hydro/solver.hpp"
#include "mesh/box.hpp"
#include "verify/errors.hpp"

namespace rankine {

struct MeshRecipe {
  std::optional<Box> box;
  std::filesystem::path file;  ///< If there is no box.
  int refinements = 0;
  std::function<Point(const Point&)> map;  ///< May be empty.
  std::string origin;
};

/// Zero stands for no limit, or for never.
struct Schedule {
  double end = 0;
  GlobalId max_cycles = 0;
  double max_wall_minutes = 0;
  int dumps = 0;
  GlobalId history_cycles = 0;
  GlobalId checkpoint_cycles = 0;
  double checkpoint_minutes = 0;
  int checkpoints_kept = 0;
};

struct Execution {
  Backend backend = Backend::serial;
  Kernels kernels = Kernels::fused;
  int patch_cells = 0;
  std::optional<bool> gpu_aware_mpi;  ///< Ask MPI, if absent.
};

struct Verification {
  std::function<Solution(int mesh_dimension)> solution;
  Errors limits;
};

/// A vector in the deck. A Gmsh file tells its dimension only after the deck has been read.
struct VectorUse {
  std::string origin;
  int components;
  bool planar;  ///< It has no z, or one that is always zero.
};

struct Deck {
  std::string name;
  MeshRecipe mesh;
  Problem problem;
  Schedule schedule;
  Execution execution;
  std::optional<Verification> verification;
  std::vector<VectorUse> vectors;
  std::string text;  ///< As run: with its overrides and defaults.

  /// Throws if a vector does not suit a mesh of this dimension.
  void check_dimension(int dimension) const;
};

/// `path` names the text in messages, and is what a mesh file is relative to.
Deck parse_deck(const std::string& text, const std::filesystem::path& path,
                const std::vector<std::string>& overrides);

/// The first rank reads the file for all. Collective.
Deck load_deck(const Communicator& comm, const std::filesystem::path& path,
               const std::vector<std::string>& overrides);

/// A checkpoint's deck, for a restart. The back end and the MPI are those of this machine unless
/// overridden. Throws if an override would change the problem.
Deck parse_restart_deck(const std::string& text, const std::filesystem::path& path,
                        const std::vector<std::string>& overrides);

/// Whether two decks differ only in what a restart may change.
bool is_same_problem(const Deck& a, const Deck& b);

}  // namespace rankine
