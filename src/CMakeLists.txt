# A layer includes only those above it.
rankine_layer(accel rankine_options Kokkos::kokkos)
rankine_layer(comm rankine::accel MPI::MPI_C)
rankine_layer(mesh rankine::comm)
rankine_layer(hydro rankine::mesh fmt::fmt)
rankine_layer(verify rankine::hydro)
rankine_layer(io rankine::verify
  HDF5::HDF5 yaml-cpp::yaml-cpp muparser::muparser nlohmann_json::nlohmann_json)
rankine_layer(selftest rankine::io)
rankine_layer(app rankine::selftest CLI11::CLI11 ${CMAKE_DL_LIBS})

# The headers of their libraries take most of the time that these layers need to compile.
if(NOT CMAKE_UNITY_BUILD)
  set_target_properties(rankine_io rankine_app PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 6)
endif()

# These folders launch no kernels, so the GPU compiler skips them.
rankine_host_folders(comm verify io app mesh/construct mesh/exchange mesh/search mesh/patch/plan
  hydro/state/host hydro/setup hydro/boundary/host hydro/observe/gauges/host
  hydro/observe/diagnosis selftest/host)

# Otherwise clang hoists values out of Kokkos's loop over teams, and spills them.
if(Kokkos_ENABLE_HIP)
  file(GLOB fused hydro/lagrange/fused_cycle_*.cpp)
  set_source_files_properties(${fused} PROPERTIES COMPILE_OPTIONS "-mllvm;-disable-machine-licm")
endif()

# The commit is looked up at every build, and the header changes only when it does.
set(version_header ${PROJECT_BINARY_DIR}/generated/app/version.hpp)
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
set(options "$<JOIN:$<TARGET_PROPERTY:rankine_options,INTERFACE_COMPILE_OPTIONS>, >")
add_custom_target(rankine_version BYPRODUCTS ${version_header}
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DOUTPUT=${version_header}
    -DVERSION=${PROJECT_VERSION} "-DCOMPILER=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
    "-DFLAGS=${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}} ${options}"
    -P ${PROJECT_SOURCE_DIR}/cmake/Version.cmake VERBATIM)
add_dependencies(rankine_app rankine_version)
target_include_directories(rankine_app PRIVATE ${PROJECT_BINARY_DIR}/generated)

add_executable(rankine app/main.cpp)
target_link_libraries(rankine PRIVATE rankine::app)
