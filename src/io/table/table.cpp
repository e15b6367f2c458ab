#include "io/table/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace rankine {

double Table::operator()(double argument) const {
  if (std::isnan(argument)) return argument;
  const auto next =
      std::ranges::upper_bound(points, argument, {}, [](const auto& point) { return point[0]; });
  if (next == points.begin() || next == points.end())
    return (next == points.end() ? points.back() : points.front())[1];
  const auto [start, value] = next[-1];
  return std::lerp(value, (*next)[1], (argument - start) / ((*next)[0] - start));
}

std::string Table::describe() const {
  const auto [least, most] =
      std::ranges::minmax(points, {}, [](const auto& point) { return point[1]; });
  return fmt::format("{} row{} from {:.9g} to {:.9g}, with values from {:.9g} to {:.9g}{}{}",
                     points.size(), points.size() == 1 ? "" : "s", points.front()[0],
                     points.back()[0], least[1], most[1], source.empty() ? "" : "; ", source);
}

}  // namespace rankine
