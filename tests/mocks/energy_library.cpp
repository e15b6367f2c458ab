// Stands in for NVML or for AMD SMI. Its one GPU is at 0001:c1:02, and each reading finds 3 J more.

#include <cstdint>
#include <cstring>

namespace {
std::uint64_t readings = 0;
}

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

#ifdef MOCK_NVML
int nvmlInit_v2() { return 0; }
int nvmlDeviceGetHandleByPciBusId_v2(const char* bus, void** device) {
  *device = &readings;
  return std::strcmp(bus, "0001:C1:02.0") == 0 ? 0 : 6;
}
int nvmlDeviceGetTotalEnergyConsumption(void* device, unsigned long long* millijoules) {
  *millijoules = 3000 * ++*static_cast<std::uint64_t*>(device);
  return 0;
}
int nvmlDeviceGetEnforcedPowerLimit(void*, unsigned* milliwatts) {
  *milliwatts = 700'000;
  return 0;
}
#else
int amdsmi_init(std::uint64_t kinds) { return kinds == 2 ? 0 : 1; }

struct Address {
  std::uint64_t function : 3, device : 5, bus : 8, domain : 48;
};
int amdsmi_get_processor_handle_from_bdf(Address address, void** device) {
  *device = &readings;
  return address.domain == 1 && address.bus == 0xc1 && address.device == 2 ? 0 : 8;
}
int amdsmi_get_energy_count(void* device, std::uint64_t* count, float* microjoules,
                            std::uint64_t*) {
  *count = 200'000 * ++*static_cast<std::uint64_t*>(device);
  *microjoules = 15;
  return 0;
}
#endif
}
// NOLINTEND(readability-identifier-naming)
