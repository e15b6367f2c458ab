#include <dlfcn.h>

#include <fstream>
#include <thread>

#include "app/energy/account.hpp"
#include "support.hpp"

namespace rankine::energy {
namespace {

/// A mock of /sys, in a folder for this test and rank.
struct MockSys {
  std::filesystem::path root = std::string("mock_sys_") + std::to_string(world().rank()) +
                               testing::UnitTest::GetInstance()->current_test_info()->name();

  void write(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text << '\n';
  }
};

double joules_between_readings(const Meter& meter) {
  const double first = meter.counters.at(0).read().value_or(0);
  return meter.counters.at(0).read().value_or(0) - first;
}

void sleep(double seconds) { std::this_thread::sleep_for(std::chrono::duration<double>(seconds)); }

// A library that is loaded already is found by its name.
TEST(AppEnergy, AsksAVendorsLibraryForItsOwnGpu) {
  ASSERT_NE(dlopen(MOCK_AMD_SMI, RTLD_NOW), nullptr);
  const Meter amd = find_meter("0001:c1:02.3", MockSys().root);
  EXPECT_EQ(amd.source, "AMD SMI");
  EXPECT_DOUBLE_EQ(joules_between_readings(amd), 3);
  EXPECT_EQ(amd.counters[0].name, find_meter("0001:c1:02.4", MockSys().root).counters.at(0).name);

  ASSERT_NE(dlopen(MOCK_NVML, RTLD_NOW), nullptr);
  const Meter nvidia = find_meter("0001:C1:02.0", MockSys().root);
  EXPECT_EQ(nvidia.source, "NVML");
  EXPECT_DOUBLE_EQ(joules_between_readings(nvidia), 3);
  EXPECT_EQ(nvidia.power_cap, 700);
  EXPECT_TRUE(find_meter("0001:c2:02.0", MockSys().root).counters.empty());
}

TEST(AppEnergy, ReadsAPowerWhereThereIsNoCounter) {
  const MockSys sys;
  sys.write("bus/pci/devices/0000:03:00.0/hwmon/hwmon4/power1_average", "250000000");
  sys.write("bus/pci/devices/0000:03:00.0/hwmon/hwmon4/power1_cap", "303000000");
  const Meter meter = find_meter("0000:03:00.0", sys.root);
  EXPECT_TRUE(meter.counters.at(0).gives_power);
  EXPECT_EQ(meter.counters.at(0).read(), 250);
  EXPECT_EQ(meter.power_cap, 303);
}

TEST(AppEnergy, TakesCraysCountersOfTheRightKind) {
  const MockSys sys;
  for (const char* const name : {"accel0_energy", "accel1_energy", "accel0_power", "energy"})
    sys.write(std::string("cray/pm_counters/") + name, "1200 J 1700000000 us");
  sys.write("cray/pm_counters/cpu_energy", "34 J 1700000000 us");
  const Meter gpus = find_meter("0000:d1:00.0", sys.root);
  EXPECT_EQ(gpus.counters.size(), 2);
  EXPECT_EQ(gpus.counters.at(1).read(), 1200);
  EXPECT_EQ(find_meter("", sys.root).counters.at(0).read(), 34);
}

TEST(AppEnergy, CountsEachPackageOnceAndOnlyIfItMayBeRead) {
  const MockSys sys;
  for (const auto& [zone, name] : {std::pair{"intel-rapl:0", "package-0"},
                                   {"intel-rapl:0:0", "core"},
                                   {"intel-rapl-mmio:0", "package-0"},
                                   {"intel-rapl:1", "psys"}}) {
    const std::string folder = std::string("class/powercap/") + zone;
    sys.write(folder + "/name", name);
    sys.write(folder + "/energy_uj", "5000000");
    sys.write(folder + "/max_energy_range_uj", "262000000000");
  }
  const Meter meter = find_meter("", sys.root);
  ASSERT_EQ(meter.counters.size(), 1);
  EXPECT_EQ(meter.counters[0].read(), 5);
  EXPECT_EQ(meter.counters[0].wraps_at, 262000);
  sys.write("class/powercap/intel-rapl:0/energy_uj", "");
  EXPECT_TRUE(find_meter("", sys.root).counters.empty());
}

TEST(AppEnergy, AddsSharedAndOwnCountersOverTheLoopAlone) {
  double shared = 90;
  double own = 0;
  Account account(world(), {"mock",
                            {{"shared", [&] { return shared; }, false, 100},
                             {std::to_string(world().rank()), [&] { return own; }}}});
  Account without_meter(world(), {});
  own = 1000;
  account.run();
  without_meter.run();
  shared = 30;
  own += 5;
  sleep(shortest_stretch);
  account.pause();
  without_meter.pause();
  own += 1000;
  const EnergyUsed used = account.total(900).value_or(EnergyUsed{});
  EXPECT_EQ(used.joules, 40 + 5 * world().size());
  EXPECT_EQ(used.zone_cycles_per_joule, 900 / used.joules);
  EXPECT_FALSE(without_meter.total(900));
}

TEST(AppEnergy, ReportsNothingOfALoopThatIsTooShort) {
  double joules = 0;
  Account account(world(), {"mock", {{"gpu", [&] { return joules += 1; }}}});
  account.run();
  account.pause();
  EXPECT_FALSE(account.total(1));
}

}  // namespace
}  // namespace rankine::energy
