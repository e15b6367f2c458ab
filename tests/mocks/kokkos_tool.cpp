// A Kokkos tool that prints the name of each region.

#include <cstdio>

extern "C" void kokkosp_push_profile_region(const char* name) { std::printf("region %s\n", name); }
extern "C" void kokkosp_pop_profile_region() {}
