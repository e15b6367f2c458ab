#include "hydro/setup/selection.hpp"

#include <fmt/format.h>

#include "accel/system/host_loops.hpp"
#include "comm/together.hpp"
#include "mesh/named_groups.hpp"

namespace rankine {
namespace {

template <class Item>
struct Kind {
  const char* plural;
  ItemRange<Item> all;
  const GroupRules& rules;
};

Kind<Cell> cell_kind(const Mesh& mesh, const Problem& p) {
  return {"cells", mesh.cells(), p.cell_groups};
}
Kind<Face> face_kind(const Mesh& mesh, const Problem& p) {
  return {"outer faces", mesh.faces(), p.face_groups};
}
Kind<Node> node_kind(const Mesh& mesh, const Problem& p) {
  return {"nodes", mesh.nodes(), p.node_groups};
}

template <class Item>
std::vector<Item> members(const Mesh& mesh, const Kind<Item>& kind, const GroupName& group) {
  if (const auto rule = kind.rules.find(group.name); rule != kind.rules.end()) {
    const auto selected =
        tabulate_on_host("groups::select", kind.all.size(), [&](Index i) -> std::uint8_t {
          return rule->second.holds(mesh.centre(kind.all[i])) != 0 ? 1 : 0;
        });
    std::vector<Item> items;
    for (const Index i : indices_where("groups::select", selected)) items.push_back({i});
    return items;
  }
  std::set<std::string> names = group_names<Item>(mesh);
  if (names.contains(group.name)) return named_items<Item>(mesh, group.name);
  for (const auto& [name, rule] : kind.rules) names.insert(name);
  const std::string advice =
      group.suggest ? "; " + group.suggest(group.name, {names.begin(), names.end()}) : "";
  throw bad_input(fmt::format("{}: no group of {} is called '{}'{}{}", group.origin, kind.plural,
                              group.name, advice, mesh.labels.why_empty));
}

template <class Item>
std::vector<Item> select(const Mesh& mesh, const Kind<Item>& kind, const GroupName& group) {
  std::vector<Item> items = together(mesh.comm, [&] { return members(mesh, kind, group); });
  if (!mesh.comm.any(!items.empty())) {
    throw SharedError(bad_input(fmt::format("{}: the group '{}' is empty: it holds no {}",
                                            group.origin, group.name, kind.plural) +
                                mesh.labels.why_empty));
  }
  return items;
}

template <class Item>
void check(const Mesh& mesh, const Kind<Item>& kind) {
  for (const auto& [name, rule] : kind.rules) {
    if (group_names<Item>(mesh).contains(name)) {
      throw SharedError(bad_input(fmt::format("{}: the mesh already has a group of {} called '{}'",
                                              rule.origin, kind.plural, name)));
    }
    select(mesh, kind, {name, rule.origin});
  }
}

}  // namespace

std::vector<Cell> select_cells(const Mesh& mesh, const Problem& problem, const GroupName& group) {
  return select(mesh, cell_kind(mesh, problem), group);
}

std::vector<Face> select_faces(const Mesh& mesh, const Problem& problem, const GroupName& group) {
  return select(mesh, face_kind(mesh, problem), group);
}

std::vector<Node> select_nodes(const Mesh& mesh, const Problem& problem, const GroupName& group) {
  return select(mesh, node_kind(mesh, problem), group);
}

void check_groups(const Mesh& mesh, const Problem& problem) {
  check(mesh, cell_kind(mesh, problem));
  check(mesh, face_kind(mesh, problem));
  check(mesh, node_kind(mesh, problem));
}

}  // namespace rankine
