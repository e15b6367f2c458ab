include(${CMAKE_CURRENT_LIST_DIR}/Clusters.cmake)

# The Kokkos that scripts/setup builds is the last resort: any installed one comes first.
find_package(Kokkos QUIET)
if(NOT Kokkos_FOUND)
  find_package(Kokkos REQUIRED PATHS ${RANKINE_KOKKOS_FALLBACK})
endif()
if(NOT Kokkos_ENABLE_SERIAL AND NOT Kokkos_ENABLE_OPENMP)
  message(FATAL_ERROR "The Kokkos in ${Kokkos_DIR} needs the Serial or the OpenMP back end.")
endif()
if(RANKINE_REQUIRE_DEVICE AND NOT Kokkos_ENABLE_${RANKINE_REQUIRE_DEVICE})
  set(found ${Kokkos_DIR})
  unset(Kokkos_DIR CACHE)
  message(FATAL_ERROR "The Kokkos in ${found} was built without ${RANKINE_REQUIRE_DEVICE}. "
    "Set Kokkos_ROOT to one that has it.")
endif()
rankine_refuse_unsafe_kokkos()

set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI REQUIRED COMPONENTS C)
rankine_unwrap(MPI::MPI_C mpi.h mpi)
rankine_link_cray_gtl(MPI::MPI_C)

set(HDF5_PREFER_PARALLEL ON)
find_package(HDF5 REQUIRED COMPONENTS C)
if(NOT HDF5_IS_PARALLEL AND NOT HDF5_PROVIDES_PARALLEL)
  message(FATAL_ERROR "The HDF5 in ${HDF5_INCLUDE_DIRS} is serial. Set HDF5_ROOT to a parallel one.")
endif()
rankine_unwrap(HDF5::HDF5 hdf5.h hdf5)

find_package(yaml-cpp REQUIRED)
if(NOT TARGET yaml-cpp::yaml-cpp) # Before version 0.8.
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(muparser REQUIRED)
find_package(nlohmann_json REQUIRED)
