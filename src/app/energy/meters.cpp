#include "app/energy/meters.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <fstream>

namespace rankine::energy {
namespace {

using Path = std::filesystem::path;

/// A vendor's library, whose functions return zero on success. It stays loaded.
class Library {
 public:
  explicit Library(const char* name) : handle_(dlopen(name, RTLD_LAZY)) {}

  template <class... Arguments>
  bool call(const char* name, Arguments... arguments) const {
    void* const function = handle_ != nullptr ? dlsym(handle_, name) : nullptr;
    return function != nullptr &&
           reinterpret_cast<int (*)(Arguments...)>(function)(arguments...) == 0;
  }

 private:
  void* handle_;
};

template <class T>
std::optional<T> first_in(const Path& file) {
  T value{};
  return std::ifstream(file) >> value ? std::optional(value) : std::nullopt;
}

Counter file_counter(const Path& file, double unit) {
  return {file.string(), [=]() -> std::optional<double> {
            const auto number = first_in<double>(file);
            return number ? std::optional(*number * unit) : std::nullopt;
          }};
}

std::vector<Path> entries_of(const Path& folder) {
  std::error_code absent;
  return {std::filesystem::directory_iterator(folder, absent), {}};
}

Meter nvml(const std::string& bus) {
  const Library library("libnvidia-ml.so.1");
  void* device = nullptr;
  if (!library.call("nvmlInit_v2") ||
      !library.call("nvmlDeviceGetHandleByPciBusId_v2", bus.c_str(), &device))
    return {};
  const auto read = [=]() -> std::optional<double> {
    unsigned long long millijoules = 0;
    if (!library.call("nvmlDeviceGetTotalEnergyConsumption", device, &millijoules)) return {};
    return static_cast<double>(millijoules) / 1e3;
  };
  unsigned milliwatts = 0;
  std::array<char, 80> driver{};
  library.call("nvmlDeviceGetEnforcedPowerLimit", device, &milliwatts);
  library.call("nvmlSystemGetDriverVersion", driver.data(), unsigned{driver.size()});
  return {"NVML", {{bus, read}}, milliwatts / 1e3, driver.data()};
}

/// The partitions of an MI300 are functions of one PCI device, and share its counter. On an MI250X
/// the first die counts for both.
Meter amd_smi(const std::string& bus) {
  const Library library("libamd_smi.so");
  constexpr std::uint64_t only_gpus = 2;
  unsigned domain = 0, number = 0, slot = 0;
  void* device = nullptr;
  if (std::sscanf(bus.c_str(), "%x:%x:%x", &domain, &number, &slot) != 3 ||
      !library.call("amdsmi_init", only_gpus) ||
      !library.call("amdsmi_get_processor_handle_from_bdf",
                    std::uint64_t{domain} << 16 | number << 8 | slot << 3, &device))
    return {};
  const auto read = [=]() -> std::optional<double> {
    std::uint64_t count = 0, time = 0;
    float microjoules_each = 0;
    if (!library.call("amdsmi_get_energy_count", device, &count, &microjoules_each, &time))
      return {};
    return static_cast<double>(count) * microjoules_each / 1e6;
  };
  return {"AMD SMI", {{bus.substr(0, bus.find('.')), read}}};
}

/// The driver gives a mean power on some GPUs, and the present one on others.
Meter amdgpu_hwmon(const std::string& bus, const Path& sys) {
  Meter meter{"amdgpu hwmon", {}};
  meter.driver = first_in<std::string>(sys / "module/amdgpu/version").value_or("");
  for (const Path& folder : entries_of(sys / "bus/pci/devices" / bus / "hwmon")) {
    meter.power_cap = first_in<double>(folder / "power1_cap").value_or(0) / 1e6;
    for (const char* const name : {"power1_input", "power1_average"}) {
      if (first_in<double>(folder / name)) meter.counters = {file_counter(folder / name, 1e-6)};
    }
  }
  for (Counter& counter : meter.counters) counter.gives_power = true;
  return meter;
}

/// Nothing says which accelerator is which GPU, so these count all of the node's.
Meter cray(bool for_gpus, const Path& sys) {
  Meter meter{"Cray pm_counters", {}};
  for (const Path& file : entries_of(sys / "cray/pm_counters")) {
    const std::string name = file.filename().string();
    if (for_gpus ? name.starts_with("accel") && name.ends_with("_energy") : name == "cpu_energy")
      meter.counters.push_back(file_counter(file, 1));
  }
  return meter;
}

/// A package's counter includes those of its parts. Some are also listed under `intel-rapl-mmio`.
Meter powercap(const Path& sys) {
  Meter meter{"powercap", {}};
  for (const Path& zone : entries_of(sys / "class/powercap")) {
    if (!zone.filename().string().starts_with("intel-rapl:") ||
        !first_in<std::string>(zone / "name").value_or("").starts_with("package"))
      continue;
    meter.counters.push_back(file_counter(zone / "energy_uj", 1e-6));
    meter.counters.back().wraps_at =
        first_in<double>(zone / "max_energy_range_uj").value_or(0) / 1e6;
    meter.power_cap = first_in<double>(zone / "constraint_0_power_limit_uw").value_or(0) / 1e6;
  }
  return meter;
}

/// The first meter that can be read, with what any of them knows of the machine.
Meter best_of(const std::vector<Meter>& meters) {
  Meter best;
  for (const Meter& meter : meters) {
    const auto is_readable = [](const Counter& counter) { return counter.read().has_value(); };
    if (best.counters.empty() && std::ranges::all_of(meter.counters, is_readable)) {
      best.source = meter.source;
      best.counters = meter.counters;
    }
    best.power_cap = std::max(meter.power_cap, best.power_cap);
    if (best.driver.empty()) best.driver = meter.driver;
  }
  return best;
}

}  // namespace

Meter find_meter(const std::string& bus, const Path& sys) {
  if (bus.empty()) return best_of({powercap(sys), cray(false, sys)});
  return best_of({nvml(bus), amd_smi(bus), amdgpu_hwmon(bus, sys), cray(true, sys)});
}

}  // namespace rankine::energy
