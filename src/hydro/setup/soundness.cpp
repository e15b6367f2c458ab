// In a valid mesh, no cell contains the point just outside an outer face, and only the face's own
// cell contains the point just inside.

#include "hydro/setup/soundness.hpp"

#include <fmt/format.h>

#include "accel/system/host_loops.hpp"
#include "accel/system/phases.hpp"
#include "comm/together.hpp"
#include "hydro/setup/faces.hpp"
#include "hydro/state/host/describe.hpp"
#include "hydro/state/host_geometry.hpp"
#include "hydro/state/worst_cell.hpp"
#include "mesh/search/components.hpp"
#include "mesh/search/items_in_region.hpp"

namespace rankine {
namespace {

/// If several faults occur, the one listed last is reported, since it is the most informative.
enum MeshFault { seam, hanging_node, overlap };

struct FaceProbe {
  Point centre;
  Point step;  ///< A short displacement along the outward normal.
  GlobalId cell_id;
  std::array<GlobalId, 4> nodes;
  bool named;  ///< Whether its condition names a group.

  Bounds bounds() const { return Bounds::around(std::array{centre - step, centre + step}); }
};

std::vector<FaceProbe> probe_faces(const Mesh& mesh, const Problem& problem) {
  // The length of a probe, as a fraction of the cell's thickness. A narrower gap counts as
  // touching.
  constexpr double probe_length = 1e-3;
  const std::vector<int> conditions = assign_conditions(mesh, problem);
  std::vector<FaceProbe> probes;
  for (Index f = 0; f < mesh.faces().size(); ++f) {
    const Index cell = mesh.outer_faces[f].cell.index;
    const double thickness =
        cell_thickness(mesh.dimension, corner_points(mesh.corners[cell], mesh.positions));
    const Point normal = normalized(face_area(mesh.dimension, face_points(mesh, {f})));
    probes.push_back({mesh.centre(Face{f}), probe_length * thickness * normal, mesh.cell_ids[cell],
                      key_of(mesh.vertices(Face{f}), [&](Node n) { return mesh.node_number(n); }),
                      !problem.boundaries[conditions[f]].groups.empty()});
  }
  return probes;
}

struct Findings {
  WorstCell fault;
  bool thin_wall = false;

  void merge(const Findings& other) {
    fault.merge(other.fault);
    thin_wall = thin_wall || other.thin_wall;
  }
};

void examine_cell(const Mesh& mesh, Index cell, const ItemsInRegion<FaceProbe>& probes,
                  Findings& findings) {
  const CornerPoints points = corner_points(mesh.corners[cell], mesh.positions);
  probes.visit_within(Bounds::around(points), [&](const FaceProbe& probe) {
    if (probe.cell_id == mesh.cell_ids[cell]) return;
    const auto record_fault = [&](MeshFault fault) {
      findings.fault.merge({static_cast<double>(fault), probe.cell_id, probe.centre, fault});
    };
    if (cell_holds(mesh.dimension, points, probe.centre - probe.step)) return record_fault(overlap);
    if (!cell_holds(mesh.dimension, points, probe.centre + probe.step)) return;
    findings.thin_wall = true;
    const bool shares_node = std::ranges::any_of(mesh.corners[cell], [&](Node node) {
      return std::ranges::count(probe.nodes, mesh.node_number(node)) > 0;
    });
    if (!probe.named) record_fault(shares_node ? hanging_node : seam);
  });
}

constexpr const char* join =
    "Join the parts before meshing: in Gmsh, with BooleanFragments or Coherence";

std::string explain(const WorstCell& fault) {
  constexpr const char* thin_wall =
      "If it is a thin wall, or the parts are bodies in contact, name the group of its faces in a "
      "boundary entry";
  const std::string at = describe(fault.position);
  if (fault.kind == overlap) {
    return fmt::format(
        "two parts of the mesh overlap at {}, or meet along a curve that each has "
        "meshed by itself. {}",
        at, join);
  }
  if (fault.kind == seam) {
    return fmt::format(
        "the mesh has an unjoined seam at {}: cells touch there, but share no "
        "nodes. {}. {}",
        at, join, thin_wall);
  }
  return fmt::format(
      "the mesh has a hanging node, or faces that do not match, at {}: cells touch "
      "there, but share no whole face. {}. {}",
      at, join, thin_wall);
}

}  // namespace

std::vector<std::string> check_soundness(const Mesh& mesh, const Problem& problem) {
  const Phase phase("setup::checks");
  const ItemsInRegion<FaceProbe> probes(mesh.comm, Bounds::around(mesh.positions),
                                        probe_faces(mesh, problem));
  const auto findings = reduce_on_host<Findings>(
      "checks::cells", Blocks(mesh.patches.size(), 16), [&](Index p, Findings& found) {
        bool near_surface = false;
        probes.visit_within(patch_bounds(mesh, p), [&](const FaceProbe&) { near_surface = true; });
        for (Index c = mesh.patches.first_cell[p];
             near_surface && c < mesh.patches.first_cell[p + 1]; ++c)
          examine_cell(mesh, c, probes, found);
      });
  if (const WorstCell fault = mesh.comm.all_reduce(findings.fault); fault.found())
    throw SharedError(bad_input(problem.mesh_origin + ": " + explain(fault)));

  std::vector<std::string> notes;
  if (mesh.comm.any(findings.thin_wall))
    notes.emplace_back("has outer faces that touch, and that their conditions keep apart");
  if (const GlobalId bodies = count_bodies(mesh); bodies > 1)
    notes.push_back(fmt::format("{} separate bodies", bodies));
  return notes;
}

void refuse_corner_of_fluids(const WorstCell& corner, const Problem& problem) {
  if (!corner.found()) return;
  throw SharedError(
      bad_input(fmt::format("{}: two bodies of fluid touch around a corner at {}, where they "
                            "cannot slide on each other. {}",
                            problem.mesh_origin, describe(corner.position), join)));
}

}  // namespace rankine
