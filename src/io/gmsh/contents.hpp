#pragma once

#include <functional>
#include <istream>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "accel/error.hpp"
#include "mesh/slab.hpp"

namespace rankine {

struct GmshElement {
  GlobalId tag;
  std::int64_t place;  ///< In the file.
  ShortList<GlobalId> vertices;
  int groups;  ///< A place in GmshContents::group_sets.
};

/// A share of what a Gmsh file holds.
struct GmshContents {
  std::string name;
  bool binary = false;
  int dimension = 0;             ///< The highest of any element.
  bool declares_volume = false;  ///< Whether or not it has elements.
  bool higher_order = false;
  bool lost_groups = false;  ///< It is MSH 2.2, and no element is in a group.

  std::vector<SlabNode> nodes;
  std::array<std::vector<GmshElement>, 4> elements;            ///< By dimension.
  std::vector<std::set<GlobalId>> group_sets;                  ///< Of physical tags.
  std::array<std::map<GlobalId, std::string>, 4> group_names;  ///< By dimension, then tag.

  Error fault(const GmshElement& element, const std::string& what) const;
};

/// Reads MSH 2.2 or 4.1 from start to end. It keeps the nodes whose tags pass `keep`, and the
/// elements whose highest vertex does. Memory grows with what is read, never with a stated count.
GmshContents read_gmsh(std::istream& stream, const std::string& name,
                       const std::function<bool(GlobalId)>& keep);

}  // namespace rankine
