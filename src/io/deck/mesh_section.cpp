#include <fmt/format.h>

#include "io/deck/sections.hpp"

namespace rankine {
namespace {

Box read_box(const Value& value) {
  value.keys({"cells", "min", "max"});
  if (value["cells"].items().size() == 1) {
    throw value["cells"].fault(fmt::format(
        "a box is 2D or 3D. For a 1D problem, make it one cell wide: cells: [{}, 1], with two "
        "values in min and max too",
        value["cells"].items()[0].integer(1, 1'000'000'000)));
  }
  const std::vector<Value> cells = value["cells"].components();
  const auto corner = [&](const std::string& key) {
    std::vector<Value> components = value[key].components();
    if (components.size() == cells.size()) return components;
    throw value[key].fault(
        fmt::format("expected {} values, as in 'cells', not {}", cells.size(), components.size()));
  };
  const std::vector<Value> min = corner("min");
  const std::vector<Value> max = corner("max");

  Box box;
  box.dimension = static_cast<int>(cells.size());
  double total = 1;
  for (int axis = 0; axis < box.dimension; ++axis) {
    box.cells[axis] = cells[axis].integer(1, 1'000'000'000);
    box.min[axis] = min[axis].number();
    box.max[axis] = max[axis].above(box.min[axis]);
    total *= static_cast<double>(box.cells[axis]);
  }
  if (total > 1e15) throw value["cells"].fault("a mesh has at most 1e15 cells");
  return box;
}

void read_periodic(const Value& value, bool has_map, MeshRecipe& mesh) {
  mesh.periodic_origin = value.origin();
  if (!value.is_list()) {
    mesh.periodic = value.choice({"false", "true"}) == 1;
    if (mesh.periodic && mesh.box)
      throw value.fault("for a box, list its periodic axes, such as [x, y]");
    if (mesh.periodic && has_map)
      throw value.fault(
          "a Gmsh file's translations do not survive mesh.map; move the nodes in Gmsh");
    return;
  }
  if (!mesh.box)
    throw value.fault(
        "for a Gmsh file, write true, which joins the sides that its $Periodic section links");
  std::vector<std::string> axes{"x", "y", "z"};
  axes.resize(mesh.box->dimension);
  for (const Value& axis : value.items())
    mesh.periodic_axes.push_back(static_cast<int>(axis.choice(axes)));
  std::ranges::sort(mesh.periodic_axes);
  if (std::ranges::adjacent_find(mesh.periodic_axes) != mesh.periodic_axes.end())
    throw value.fault("names an axis twice");
  mesh.periodic = !mesh.periodic_axes.empty();
}

}  // namespace

std::function<Point(const Point&)> read_vector(const Value& list, const std::string& variables,
                                               Deck& deck) {
  std::vector<Formula> formulas;
  for (const Value& component : list.components()) formulas.push_back(component.formula(variables));
  const bool planar = formulas.size() == 2 || (formulas[2].is_constant() && formulas[2]() == 0);
  deck.vectors.push_back({list.origin(), static_cast<int>(formulas.size()), planar});
  return [formulas](const Point& at) {
    Point result{0, 0, 0};
    for (int axis = 0; axis < std::ssize(formulas); ++axis)
      result[axis] = formulas[axis]({at.x, at.y, at.z, 0});
    return result;
  };
}

void read_mesh(const Value& mesh, const std::filesystem::path& folder, Deck& deck) {
  const Value source = mesh.keys({"box", "file", "map", "refine", "motion", "geometry", "periodic"})
                           .one_of({"box", "file"});
  deck.problem.mesh_origin = deck.mesh.origin = source.origin();
  if (source.key() == "box") {
    deck.mesh.box = read_box(source);
  } else {
    // Store an absolute path, because the deck is saved to the run's folder and may be run from
    // there.
    deck.mesh.file = std::filesystem::absolute(folder / source.text());
    source.replace(deck.mesh.file.string());
  }
  deck.mesh.refinements = static_cast<int>(mesh.get("refine", "0").integer(0, 20));
  deck.problem.motion = static_cast<MeshMotion>(
      mesh.get("motion", "auto").choice({"auto", "lagrangian", "ale", "eulerian"}));
  if (const auto geometry = mesh.find("geometry");
      geometry && geometry->choice({"planar", "axisymmetric"}) == 1) {
    deck.problem.axisymmetric = true;
    deck.mesh.geometry_origin = geometry->origin();
  }
  if (const auto periodic = mesh.find("periodic"))
    read_periodic(*periodic, mesh.find("map").has_value(), deck.mesh);
  if (const auto map = mesh.find("map")) {
    deck.mesh.map = read_vector(*map, "xyz", deck);
    deck.problem.mesh_origin = map->origin();
  }
}

}  // namespace rankine
