#include "io/gmsh/contents.hpp"

#include <fmt/format.h>

#include <utility>

#include "io/gmsh/element_types.hpp"
#include "io/gmsh/record_dealer.hpp"
#include "io/gmsh/repeated_nodes.hpp"
#include "io/gmsh/scanner.hpp"

namespace rankine {
namespace {

class Reader {
 public:
  Reader(std::istream& stream, const std::string& name, const GmshShare& share)
      : in_(stream, name), records_(in_, share) {
    contents_.name = name;
  }

  GmshContents read() {
    for (std::string word = in_.word(); !word.empty(); word = in_.word()) {
      if (word.starts_with("\xEF\xBB\xBF")) word.erase(0, 3);
      if (contents_.version == 0 && word.starts_with('(')) {
        throw in_.fault(
            "this looks like an ANSYS Fluent mesh, which also ends in .msh; convert it to Gmsh's "
            "MSH 4.1 or 2.2");
      }
      if (word == "$NOD")
        throw in_.fault("MSH version 1 is not supported; save the mesh as 4.1 or 2.2");
      if (!word.starts_with('$'))
        throw in_.fault("expected a section, such as $MeshFormat; is this a Gmsh mesh?");
      in_.rest_of_line();
      const std::string end = "$End" + word.substr(1);
      if (read_section(word)) {
        in_.expect(end);
      } else {
        in_.skip_past(end);
      }
    }
    if (!has_elements_)
      throw in_.fault("the file ends without an $Elements section; is it cut off?");
    return std::move(contents_);
  }

 private:
  /// Returns false, without reading it, for a section that rankine does not use.
  bool read_section(const std::string& name) {
    if (name == "$MeshFormat") {
      read_format();
    } else if (contents_.version == 0 && (name == "$Nodes" || name == "$Elements")) {
      throw in_.fault("$MeshFormat must come first");
    } else if (name == "$PhysicalNames") {
      read_names();
    } else if (name == "$Entities" || name == "$PartitionedEntities") {
      read_entities(name != "$Entities");
    } else if (name == "$Nodes" || name == "$ParametricNodes") {
      contents_.version == 4 ? read_node_blocks() : read_node_list(name != "$Nodes");
    } else if (name == "$Elements") {
      contents_.version == 4 ? read_element_blocks() : read_element_list();
      has_elements_ = true;
    } else if (name == "$Periodic") {
      contents_.links = read_links(in_, contents_.version);
    } else {
      return false;
    }
    return true;
  }

  void read_format() {
    const std::string version = in_.word();
    contents_.version = version == "4.1" ? 4 : version.starts_with('2') ? 2 : 0;
    if (contents_.version == 0) {
      throw in_.fault(fmt::format("MSH version {} is not supported; save the mesh as 4.1 or 2.2",
                                  version == "4" ? "4.0" : version.substr(0, 8)));
    }
    contents_.binary = in_.text_integer() != 0;
    const std::int64_t size_bytes = in_.text_integer();
    if (!contents_.binary) return;
    if (size_bytes != 4 && size_bytes != 8) throw in_.fault("the size of a number must be 4 or 8");
    in_.rest_of_line();
    in_.set_binary(contents_.version == 4 ? static_cast<int>(size_bytes) : 4);
    if (in_.integer() != 1)
      throw in_.fault("the byte order is not this machine's; save the mesh as ASCII");
  }

  void read_names() {
    for (auto left = in_.text_count(); left > 0; --left) {
      const int dimension = checked_dimension(in_.text_integer());
      const GlobalId tag = std::abs(in_.text_integer());
      const std::string line = in_.rest_of_line();
      const std::size_t open = line.find('"');
      const std::size_t close = line.rfind('"');
      if (open == close) throw in_.fault("the line above lacks a name in double quotes");
      if (close > open + 1)
        contents_.group_names[dimension][tag] = line.substr(open + 1, close - open - 1);
    }
  }

  void read_entities(bool partitioned) {
    if (partitioned) {
      contents_.partition_count = in_.size();
      for (auto ghosts = in_.size(); ghosts > 0; --ghosts) skip_integers(2);
    }
    std::array<GlobalId, 4> counts{};
    for (GlobalId& count : counts) count = in_.size();
    contents_.declares_volume = contents_.declares_volume || counts[3] > 0;
    for (int dimension = 0; dimension < 4; ++dimension) {
      for (auto left = counts[dimension]; left > 0; --left) read_entity(dimension, partitioned);
    }
  }

  void read_entity(int dimension, bool partitioned) {
    const GlobalId tag = in_.integer();
    bool is_border = false;
    if (partitioned) {
      const GmshEntity whole{in_.integer(), in_.integer()};
      contents_.entity_parts[whole].push_back({dimension, tag});
      // An entity on the border between two partitions repeats the physical groups of the entity
      // that it cuts through, so its groups are ignored.
      is_border = whole.dimension != dimension;
      for (auto left = in_.size(); left > 0; --left)
        contents_.partitions[dimension].insert(in_.integer());
    }
    skip_reals(dimension == 0 ? 3 : 6);
    std::set<GlobalId> groups;
    for (auto left = in_.size(); left > 0; --left) groups.insert(std::abs(in_.integer()));
    for (auto left = dimension > 0 ? in_.size() : 0; left > 0; --left)
      contents_.entity_parts[{dimension, tag}].push_back({dimension - 1, std::abs(in_.integer())});
    if (!is_border) entity_groups_[{dimension, tag}] = groups;
  }

  void read_node_list(bool parametric) {
    // Parametric nodes have no fixed size.
    const bool skips = std::exchange(records_.share.skips, records_.share.skips && !parametric);
    records_.read(read_count_line(), in_.size_bytes() + GlobalId{sizeof(Point)}, [&] {
      const GlobalId tag = in_.size();
      const Point position = read_position();
      if (records_.keeping) contents_.nodes.push_back({tag, position, 0});
      if (!parametric) return;
      const int dimension = checked_dimension(in_.integer());
      in_.integer();
      skip_reals(dimension % 3);
    });
    records_.share.skips = skips;
  }

  void read_node_blocks() {
    for (auto blocks = read_block_count(); blocks > 0; --blocks) {
      const int dimension = checked_dimension(in_.integer());
      const GmshEntity entity{dimension, in_.integer()};
      const int parameters = in_.integer() != 0 ? dimension : 0;
      const GlobalId count = in_.size();
      // A block has all of its tags, and then all of its positions. Both are cut in the same way.
      const GlobalId first_turn = records_.turn;
      std::size_t next = contents_.nodes.size();
      records_.read(count, in_.size_bytes(), [&] {
        const GlobalId tag = in_.size();
        if (records_.keeping) contents_.nodes.push_back({tag, {}, 0});
        note_node(entity, tag);
      });
      records_.turn = first_turn;
      records_.read(count, GlobalId{8} * (3 + parameters), [&] {
        const Point position = read_position();
        skip_reals(parameters);
        if (records_.keeping) contents_.nodes[next++].position = position;
      });
    }
  }

  /// In an ASCII file each element states its type. In a binary file each run of elements does.
  void read_element_list() {
    GlobalId left = read_count_line();
    if (!in_.binary()) {
      return records_.read(left, 0, [&] {
        const GlobalId tag = in_.size();
        const GmshType type = read_type();
        read_listed_element(tag, type, in_.size());
      });
    }
    while (left > 0) {
      const GmshType type = read_type();
      const GlobalId run = in_.size();
      const GlobalId extra_tags = in_.size();
      if (run == 0 || run > left) throw in_.fault("a run of elements does not fit their number");
      records_.read(run, (1 + extra_tags + type.nodes) * in_.size_bytes(),
                    [&] { read_listed_element(in_.size(), type, extra_tags); });
      left -= run;
    }
  }

  /// An element's tags are its physical group, its entity, its number of partitions, and their ids.
  /// Any number of them may be left off the end.
  void read_listed_element(GlobalId tag, const GmshType& type, GlobalId extra_tags) {
    std::array<GlobalId, 4> first{};
    for (GlobalId i = 0; i < extra_tags; ++i) {
      const GlobalId value = in_.integer();
      if (i < std::ssize(first)) first[i] = value;
    }
    const auto [group, entity, partitions, partition] = first;
    contents_.partitions[type.dimension].insert(partitions > 0 ? partition : 0);
    const int groups = group_set(group == 0 ? std::set<GlobalId>{} : std::set{std::abs(group)});
    read_element(tag, type, groups, entity);
  }

  void note_node(const GmshEntity& entity, GlobalId node) {
    if (records_.keeping && entity.dimension < 3) contents_.entity_nodes[entity].push_back(node);
  }

  void read_element_blocks() {
    for (auto blocks = read_block_count(); blocks > 0; --blocks) {
      const int dimension = checked_dimension(in_.integer());
      const GlobalId entity = in_.integer();
      const int groups = group_set(entity_groups_[{dimension, entity}]);
      const GmshType type = read_type();
      records_.read(in_.size(), GlobalId{1 + type.nodes} * in_.size_bytes(),
                    [&] { read_element(in_.size(), type, groups, entity); });
    }
  }

  void read_element(GlobalId tag, const GmshType& type, int groups, GlobalId entity) {
    GmshElement element{tag, in_.location(), {}, groups};
    for (int i = 0; i < type.nodes; ++i) {
      const GlobalId node = in_.size();
      if (i < type.vertices) element.vertices.push_back(node);
    }
    element.vertices = true_shape(type.dimension, element.vertices);
    contents_.dimension = std::max(contents_.dimension, type.dimension);
    contents_.higher_order = contents_.higher_order || type.nodes > type.vertices;
    if (records_.keeping) contents_.elements[type.dimension].push_back(element);
    for (const GlobalId node : element.vertices) note_node({type.dimension, entity}, node);
  }

  int group_set(const std::set<GlobalId>& groups) {
    const auto [entry, is_new] =
        set_numbers_.try_emplace(groups, static_cast<int>(set_numbers_.size()));
    if (is_new) contents_.group_sets.push_back(groups);
    return entry->second;
  }

  GlobalId read_count_line() {
    const GlobalId count = in_.text_count();
    in_.rest_of_line();
    return count;
  }

  GlobalId read_block_count() {
    const GlobalId blocks = in_.size();
    for (int i = 0; i < 3; ++i) in_.size();  // The number of items, and their range of tags.
    return blocks;
  }

  GmshType read_type() {
    const std::int64_t number = in_.integer();
    if (const GmshType* type = find_gmsh_type(number)) return *type;
    throw in_.fault(fmt::format("element type {} is not supported", number));
  }

  Point read_position() {
    const Point position{in_.real(), in_.real(), in_.real()};
    if (!(norm(position) < 1e100)) throw in_.fault("a node's position is not finite");
    return position;
  }

  int checked_dimension(std::int64_t value) const {
    if (value < 0 || value > 3) throw in_.fault("a dimension must be from 0 to 3");
    return static_cast<int>(value);
  }

  void skip_integers(GlobalId count) {
    for (; count > 0; --count) in_.integer();
  }

  void skip_reals(int count) {
    for (; count > 0; --count) in_.real();
  }

  GmshScanner in_;
  RecordDealer records_;
  GmshContents contents_;
  bool has_elements_ = false;
  std::map<std::pair<int, GlobalId>, std::set<GlobalId>> entity_groups_;
  std::map<std::set<GlobalId>, int> set_numbers_;
};

}  // namespace

Error GmshContents::fault(const GmshElement& element, const std::string& what) const {
  return bad_input(fmt::format("{}: element {} {}", gmsh_location(name, binary, element.location),
                               element.tag, what));
}

GmshContents read_gmsh(std::istream& stream, const std::string& name, const GmshShare& share) {
  return Reader(stream, name, share).read();
}

}  // namespace rankine
