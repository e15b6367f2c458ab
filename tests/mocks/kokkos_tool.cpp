// A Kokkos tool that prints each region, after those that it is within.

#include <cstdio>
#include <string>

namespace {
std::string path;
}

extern "C" void kokkosp_push_profile_region(const char* name) {
  path += std::string("/") + name;
  std::printf("region %s\n", path.c_str());
}
extern "C" void kokkosp_pop_profile_region() { path.resize(path.rfind('/')); }
