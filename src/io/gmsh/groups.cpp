#include "io/gmsh/groups.hpp"

#include <limits>
#include <utility>

#include "comm/numbering.hpp"
#include "comm/together.hpp"
#include "io/gmsh/distribute.hpp"

namespace rankine {
namespace {

template <class Vertices>
SortedVertices sorted(const Vertices& vertices) {
  SortedVertices key{};
  key.fill(-1);
  std::ranges::copy(vertices, key.begin());
  std::ranges::sort(key);
  return key;
}

/// Gathers the tag sets of all ranks and numbers them identically on every rank. The empty set is
/// number zero.
std::map<std::set<GlobalId>, int> share_sets(const Communicator& comm,
                                             const std::map<std::set<GlobalId>, int>& mine) {
  std::vector<std::set<GlobalId>> sets;
  sets.reserve(mine.size());
  for (const auto& [tags, number] : mine) sets.push_back(tags);
  std::map<std::set<GlobalId>, int> all{{{}, 0}};
  for (const std::set<GlobalId>& tags : all_gather_sets(comm, sets)) all[tags];
  int next = 0;
  for (auto& [set, number] : all) number = next++;
  return all;
}

}  // namespace

LabelledElements::LabelledElements(const Communicator& comm, GmshContents& contents,
                                   int dimension) {
  const std::vector<GmshElement> repeated = std::move(contents.elements[dimension]);
  // Of an element's repeats, the first in the file is kept.
  using Key = std::pair<SortedVertices, std::pair<std::int64_t, GlobalId>>;
  auto order = tabulate_on_host("gmsh::keys", repeated.size(), [&](Index i) {
    return IndexedKey<Key>{{sorted(repeated[i].vertices), {repeated[i].location, repeated[i].tag}},
                           i};
  });
  sort_on_host("gmsh::sort", order);
  std::map<std::set<GlobalId>, int> sets;
  elements.reserve(order.size());
  keys.reserve(order.size());
  for (auto next = order.begin(); next != order.end();) {
    GmshElement& element = elements.emplace_back(repeated[next->index]);
    keys.push_back(next->key.first);
    std::set<GlobalId> tags;
    for (; next != order.end() && next->key.first == keys.back(); ++next) {
      const std::set<GlobalId>& groups = contents.group_sets[repeated[next->index].groups];
      tags.insert(groups.begin(), groups.end());
    }
    element.groups = sets.try_emplace(tags, static_cast<int>(sets.size())).first->second;
  }
  // Include named groups that have no elements, so that they are reported as empty, not as unknown.
  const auto& names = contents.group_names[dimension];
  for (const auto& [tag, name] : names) sets.try_emplace({tag}, static_cast<int>(sets.size()));

  const auto shared = share_sets(comm, sets);
  if (shared.size() > std::numeric_limits<Label>::max()) {
    throw SharedError(bad_input(
        contents.name + ": a mesh has at most 65,535 combinations of groups in each dimension"));
  }
  table.resize(shared.size());
  for (const auto& [tags, label] : shared) {
    for (const GlobalId tag : tags)
      table[label].push_back(names.contains(tag) ? names.at(tag) : std::to_string(tag));
  }
  std::vector<Label> label_of(sets.size());
  for (const auto& [tags, number] : sets) label_of[number] = static_cast<Label>(shared.at(tags));
  for (const GmshElement& element : elements) labels.push_back(label_of[element.groups]);
}

Label LabelledElements::find(const VertexKey& key) const {
  const SortedVertices wanted = sorted(key);
  const auto found = std::ranges::lower_bound(keys, wanted);
  return found != keys.end() && *found == wanted ? labels[found - keys.begin()] : Label{0};
}

}  // namespace rankine
