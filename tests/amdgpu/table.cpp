#include "amdgpu/table.hpp"

#include <sstream>

namespace amdgpu {

void Table::add(const std::string& names, Execute execute) {
  std::istringstream words(names);
  for (std::string name; words >> name;) entries_[name] = execute;
}

Execute Table::find(const std::string& name) const {
  const auto entry = entries_.find(name);
  return entry == entries_.end() ? nullptr : entry->second;
}

const Table& instruction_table() {
  static const Table table = [] {
    Table all;
    add_control_instructions(all);
    add_scalar_instructions(all);
    add_integer_instructions(all);
    add_float_instructions(all);
    add_lane_instructions(all);
    return all;
  }();
  return table;
}

}  // namespace amdgpu
