#include "hydro/state/host_state.hpp"

#include "accel/system/host_loops.hpp"
#include "comm/digest.hpp"
#include "comm/route.hpp"

namespace rankine {

HostState default_state(const Mesh& mesh, const FieldChoice& choice) {
  return {make_state_fields<HostField>([&]<class Item, class T>(const FieldInfo<Item, T>& info) {
            const Index size = info.at_nodes ? mesh.nodes().size() : mesh.cells().size();
            return tabulate_on_host("state::default", choice.includes(info) ? size : 0,
                                    [&](Index) { return info.default_value; });
          }),
          {},
          choice};
}

std::uint64_t state_hash(const Mesh& mesh, const HostState& state) {
  std::uint64_t hash = 0;
  for_each_state_field(
      state.choice,
      [&](const auto& info, const auto& values) {
        if (info.hashed)
          hash = mix_bits(hash) + digest(mesh.comm, owned_values(mesh, info, values));
      },
      state);
  std::vector<Real3> parts;
  parts.reserve(state.mixed.values.size());
  for (const MaterialPart& part : state.mixed.values)
    parts.push_back({part.fraction, part.mass, part.energy});
  return hash + digest(mesh.comm, std::span<const Real3>(parts));
}

}  // namespace rankine
