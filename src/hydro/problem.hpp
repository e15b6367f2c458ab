// What to simulate on a mesh, in plain values and callables. An `origin` is the location of an
// entry in the user's input, for messages, such as "sod.yaml:12: initial[0]".
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "accel/real3.hpp"
#include "hydro/eos.hpp"
#include "hydro/physics/cell_geometry.hpp"
#include "hydro/physics/scheme.hpp"
#include "hydro/physics/strength.hpp"

namespace rankine {

using SpaceFunction = std::function<double(const Point&)>;

using MaterialId = std::uint8_t;
inline constexpr int max_materials = 256;

struct GroupName {
  std::string name;
  std::string origin;
  /// Optional. Given a name that is unknown and the known ones, it returns advice for the message.
  std::function<std::string(const std::string&, const std::vector<std::string>&)> suggest{};
};

/// Defines a group as the items at whose centres `holds` is not zero.
struct GroupRule {
  SpaceFunction holds;
  std::string origin;
};
using GroupRules = std::map<std::string, GroupRule>;

struct Material {
  std::string name;
  Eos eos;
  Strength strength{};
  bool is_present = true;  ///< A material that no cell starts with or gains decides nothing.
};

struct InitialRegion {
  std::optional<GroupName> group;  ///< If it is absent, the region covers every cell.
  MaterialId material = 0;
  SpaceFunction density;
  SpaceFunction pressure_or_energy;
  bool is_pressure = true;  ///< If false, `pressure_or_energy` is the specific energy.
  std::function<Point(const Point&)> velocity;  ///< If it is empty, the material is at rest.
  std::string pressure_or_energy_origin;
  std::string origin;
};

struct Deposit {
  Point at;
  double energy;
  std::string origin;
};

/// A prescribed velocity, or a pressure or a density as the first component.
struct BoundaryValue {
  std::function<Point(const Point& position, double time)> at;
  /// Optional. It returns the times between two others at which the value has a known kink, in
  /// ascending order.
  std::function<std::vector<double>(const Point& position, double from, double to)> kinks{};
  bool varies_in_space = false;
  bool varies_in_time = true;  ///< If it does not, the steps need not sample it.
};

/// How an open side of an Eulerian mesh meets what is beyond it.
enum class Opening {
  inflow,         ///< The given material enters at the given velocity.
  outflow,        ///< The face's initial state goes on beyond it.
  far_field,      ///< A given state does.
  back_pressure,  ///< The pressure is given, and what enters is the face's initial material.
};

/// What the deck says of the material beyond an open side. The rest is the face's initial state.
struct Outside {
  Opening opening;
  std::optional<MaterialId> material{};
  BoundaryValue density{};
  BoundaryValue pressure{};
  std::string origin{};
};

struct BoundaryCondition {
  /// An inflow is a `velocity` condition, and the other openings are `open`.
  enum class Type { wall, free, pressure, velocity, open };

  std::vector<GroupName> groups;  ///< If it is empty, the condition covers every outer face.
  Type type = Type::wall;
  BoundaryValue value;               ///< That of a far field is its velocity.
  std::optional<Outside> outside{};  ///< With this, material crosses the faces.
  bool is_axis = false;  ///< If true, it is a wall that covers the faces on the axis of symmetry.
  /// Whether a wall lets a solid go. By default it does so if the solid strikes it.
  std::optional<bool> separates{};
};

/// A point or a group of outer faces whose values are recorded in every cycle.
struct Gauge {
  enum class Kind { fixed, following, faces };

  std::string name;
  Kind kind;
  Point point;  ///< Where it is at time zero.
  GroupName faces;
  std::string origin;
};

/// How the mesh moves. `automatic` starts in the first MeshStage, and `ale` in the second.
enum class MeshMotion { automatic, lagrangian, ale, eulerian };

struct Problem {
  MeshMotion motion = MeshMotion::automatic;
  bool axisymmetric = false;
  Point gravity{0, 0, 0};
  GroupRules cell_groups;
  GroupRules face_groups;
  GroupRules node_groups;
  std::vector<Material> materials;
  std::vector<InitialRegion> initial;  ///< Later entries replace earlier ones.
  std::vector<Deposit> deposits;
  std::vector<BoundaryCondition> boundaries;  ///< Later entries replace earlier ones.
  std::vector<Gauge> gauges;
  /// Wall faces whose normals differ by less than this many degrees belong to one smooth wall.
  double feature_angle = 40;
  bool taylor_green_source = false;
  Scheme scheme;
  double max_step = HUGE_VAL;

  std::string mesh_origin = "mesh";
  std::string initial_origin = "initial";
  std::string boundaries_origin = "boundaries";

  Geometry geometry(int dimension) const {
    return dimension == 3 ? Geometry::spatial
           : axisymmetric ? Geometry::axisymmetric
                          : Geometry::planar;
  }
  bool has_strength() const {
    return std::any_of(materials.begin(), materials.end(), [](const Material& material) {
      return material.is_present && material.strength.shear_modulus > 0;
    });
  }
  bool can_tear() const {
    return std::any_of(materials.begin(), materials.end(), [](const Material& material) {
      return material.is_present && material.eos.can_tear();
    });
  }
  bool has_several_materials() const {
    return std::count_if(materials.begin(), materials.end(),
                         [](const Material& material) { return material.is_present; }) > 1;
  }
  /// Only fluids are remapped.
  bool may_remap() const {
    return motion != MeshMotion::lagrangian &&
           std::any_of(materials.begin(), materials.end(), [](const Material& material) {
             return material.is_present && material.strength.shear_modulus == 0;
           });
  }
  bool remaps_from_start() const { return may_remap() && motion != MeshMotion::automatic; }
};

}  // namespace rankine
