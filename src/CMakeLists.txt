# A layer includes only those above it.
rankine_layer(accel rankine_options Kokkos::kokkos)
rankine_layer(comm rankine::accel MPI::MPI_C)
rankine_layer(mesh rankine::comm)
rankine_layer(hydro rankine::mesh fmt::fmt)
rankine_layer(verify rankine::hydro)
rankine_layer(io rankine::verify
  HDF5::HDF5 yaml-cpp::yaml-cpp muparser::muparser nlohmann_json::nlohmann_json)
rankine_layer(selftest rankine::io)
rankine_layer(app rankine::selftest CLI11::CLI11)

rankine_host_only(comm/*.cpp verify/*.cpp io/*.cpp app/*.cpp
  mesh/assembly_plan.cpp mesh/box.cpp mesh/ghost_layer.cpp mesh/hilbert.cpp mesh/mesh.cpp
  mesh/partition.cpp mesh/patch_layout.cpp mesh/refine.cpp mesh/sides.cpp mesh/slab.cpp
  mesh/surface.cpp mesh/thread_plan.cpp mesh/patch_list.cpp mesh/search/*.cpp
  hydro/boundary/drives.cpp hydro/boundary/faces.cpp hydro/boundary/layout.cpp
  hydro/boundary/wall*.cpp hydro/contact/crossing.cpp hydro/breakdown.cpp hydro/host_*.cpp
  hydro/initial.cpp hydro/selection.cpp hydro/soundness.cpp hydro/wording.cpp
  selftest/hydro_checks.cpp selftest/selftest.cpp)

# Otherwise clang hoists values out of Kokkos's loop over teams, and spills them.
if(Kokkos_ENABLE_HIP)
  file(GLOB fused hydro/fused_cycle_*.cpp)
  set_source_files_properties(${fused} PROPERTIES COMPILE_OPTIONS "-mllvm;-disable-machine-licm")
endif()

# The commit is looked up at every build, and the header changes only when it does.
set(version_header ${PROJECT_BINARY_DIR}/generated/app/version.hpp)
add_custom_target(rankine_version BYPRODUCTS ${version_header}
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DOUTPUT=${version_header}
    -DVERSION=${PROJECT_VERSION} "-DCOMPILER=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
    -P ${PROJECT_SOURCE_DIR}/cmake/Version.cmake VERBATIM)
add_dependencies(rankine_app rankine_version)
target_include_directories(rankine_app PRIVATE ${PROJECT_BINARY_DIR}/generated)

add_executable(rankine app/main.cpp)
target_link_libraries(rankine PRIVATE rankine::app)
