#include "io/run/exact_profile.hpp"

#include <fmt/format.h>

#include <cmath>

#include "io/file_record.hpp"

namespace rankine {

void write_exact_profile(const std::filesystem::path& path, const FlowProfile& profile, double time,
                         double from, double to) {
  constexpr int intervals = 2000;
  std::string text = "distance,density,pressure,velocity\n";
  for (int i = 0; i <= intervals; ++i) {
    const double distance = std::lerp(from, to, static_cast<double>(i) / intervals);
    const Flow flow = profile(distance, time);
    text += fmt::format("{:.9g},{:.9g},{:.9g},{:.9g}\n", distance, flow.density, flow.pressure,
                        flow.velocity);
  }
  write_output(path, text);
}

}  // namespace rankine
