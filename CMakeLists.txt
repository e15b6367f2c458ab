cmake_minimum_required(VERSION 3.22)
project(rankine VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Lagrangian shock hydrodynamics on unstructured meshes")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

option(RANKINE_BUILD_TESTS "Build the tests, the microbenchmarks and the tutorial" ON)
option(RANKINE_SINGLE_PRECISION "Keep the fields in single precision" OFF)
option(RANKINE_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
set(RANKINE_CPU native CACHE STRING "The value of -march, or empty for the compiler's own")
set(RANKINE_TEAM_BOUNDS "" CACHE STRING "Launch bounds of the patch kernels, such as 128,3")
set(RANKINE_SCARCE_SCRATCH "" CACHE STRING "ON trades team scratch for barriers. Empty: ON for HIP")

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)

# Debian's Python packages belong to the system's interpreter, which need not be first on PATH.
find_program(RANKINE_PYTHON python3 HINTS /usr/bin DOC "The Python of the tools and the tests")

add_subdirectory(src)
add_subdirectory(python)
if(RANKINE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(benchmarks)
  add_subdirectory(docs/tutorial)
endif()
include(cmake/Install.cmake)
