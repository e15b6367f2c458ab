#pragma once

#include <istream>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "accel/error.hpp"
#include "io/gmsh/links.hpp"
#include "mesh/slab.hpp"

namespace rankine {

struct GmshElement {
  GlobalId tag;
  std::int64_t location;  ///< Its line number, or its byte offset in a binary file.
  ShortList<GlobalId> vertices;
  int groups;  ///< An index into GmshContents::group_sets.
};

/// The part of a Gmsh file's contents that one rank keeps.
struct GmshContents {
  std::string name;
  bool binary = false;
  int dimension = 0;  ///< The highest dimension of any element.
  /// True if the file declares a volume entity, even one without elements.
  bool declares_volume = false;
  bool higher_order = false;
  int version = 0;  ///< It is 2 or 4.
  /// The number of partitions that an MSH 4.1 file declares, and those that have elements, by
  /// dimension.
  GlobalId partition_count = 0;
  std::array<std::set<GlobalId>, 4> partitions;

  std::vector<SlabNode> nodes;
  std::array<std::vector<GmshElement>, 4> elements;  ///< Indexed by dimension.
  std::vector<GmshLink> links;                       ///< Every rank has them all.
  /// For each entity below three dimensions, this rank's share of the nodes that are listed under
  /// it or that its elements use.
  std::map<GmshEntity, std::vector<GlobalId>> entity_nodes;
  /// The entities that bound each one, and the pieces that partitions cut it into. MSH 4.1 lists
  /// some of its nodes under those.
  std::map<GmshEntity, std::vector<GmshEntity>> entity_parts;
  /// The distinct sets of physical tags.
  std::vector<std::set<GlobalId>> group_sets;
  /// Indexed by dimension, then by physical tag.
  std::array<std::map<GlobalId, std::string>, 4> group_names;

  Error fault(const GmshElement& element, const std::string& what) const;
};

/// Which of a file's nodes and elements a rank reads.
struct GmshShare {
  int rank = 0;
  int ranks = 1;
  /// Whether the rank passes over the others' records without parsing them.
  bool skips = false;
};

/// Reads a rank's share of an MSH 2.2 or 4.1 file. Memory is allocated as data is read, never from
/// a count that the file states.
GmshContents read_gmsh(std::istream& stream, const std::string& name, const GmshShare& share);

}  // namespace rankine
