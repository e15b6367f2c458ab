find_package(GTest REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
list(FILTER sources EXCLUDE REGEX /amdgpu/checks/)
add_executable(rankine_tests main.cpp ${sources})
rankine_host_folders(comm verify io selftest app accel/algebra mesh/construct hydro/physics)
target_include_directories(rankine_tests PRIVATE .)
target_link_libraries(rankine_tests PRIVATE rankine::app GTest::gtest GTest::gmock)

foreach(mock file_system kokkos_tool yield_when_idle)
  add_library(mock_${mock} MODULE mocks/${mock}.cpp)
  target_link_libraries(mock_${mock} PRIVATE ${CMAKE_DL_LIBS})
endforeach()

# These have the vendors' names, by which rankine asks for them.
foreach(mock nvml amd_smi)
  string(TOUPPER MOCK_${mock} macro)
  add_library(mock_${mock} MODULE mocks/energy_library.cpp)
  target_compile_definitions(mock_${mock} PRIVATE ${macro})
  set_property(SOURCE app/energy_test.cpp APPEND PROPERTY
    COMPILE_DEFINITIONS ${macro}="$<TARGET_FILE:mock_${mock}>")
  add_dependencies(rankine_tests mock_${mock})
endforeach()
target_link_options(mock_nvml PRIVATE LINKER:-soname,libnvidia-ml.so.1)
target_link_options(mock_amd_smi PRIVATE LINKER:-soname,libamd_smi.so)

set(environment
  # Open MPI, as root and on more ranks than cores.
  OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
  PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe OMPI_MCA_hwloc_base_binding_policy=none
  PRTE_MCA_hwloc_default_binding_policy=none OMPI_MCA_mpi_yield_when_idle=1 OMP_WAIT_POLICY=passive
  # Starts faster, since it looks for no network.
  OMPI_MCA_pml=ob1 OMPI_MCA_btl=^openib,ofi,uct OMPI_MCA_ess_singleton_isolated=1
  # MPI keeps memory until the process ends.
  ASAN_OPTIONS=detect_leaks=0
  RANKINE=$<TARGET_FILE:rankine> RANKINE_BUILD=${PROJECT_BINARY_DIR} MPIEXEC=${MPIEXEC_EXECUTABLE}
  CMAKE=${CMAKE_COMMAND} CXX=${CMAKE_CXX_COMPILER}
  PYTHONPATH=${PROJECT_SOURCE_DIR}/python PYTHONDONTWRITEBYTECODE=1)

# Runs of Open MPI that share a folder for their sessions may remove it from under each other.
function(rankine_set_up_test name)
  set_tests_properties(${name} PROPERTIES TIMEOUT 1200 ENVIRONMENT
    "${environment};OMPI_MCA_orte_tmpdir_base=${CMAKE_CURRENT_BINARY_DIR}/sessions/${name}")
endfunction()

# A suite's name starts with its layer's. Nothing runs at build time: a GPU build may lack its GPU.
function(rankine_unit_tests layer)
  foreach(ranks IN LISTS ARGN)
    add_test(NAME unit.${layer}.${ranks} COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${ranks}
      $<TARGET_FILE:rankine_tests> --gtest_filter=${layer}*)
    rankine_set_up_test(unit.${layer}.${ranks})
  endforeach()
endfunction()
rankine_unit_tests(Accel 1)
rankine_unit_tests(Comm 1 3)
rankine_unit_tests(Mesh 1 3 5)
rankine_unit_tests(Hydro 1 3)
rankine_unit_tests(Verify 1)
rankine_unit_tests(Io 1)
rankine_unit_tests(Selftest 1)
rankine_unit_tests(App 1)
rankine_unit_tests(AppEnergy 3)

if(NOT Kokkos_ENABLE_CUDA)
  add_subdirectory(amdgpu)
endif()

file(GLOB modules CONFIGURE_DEPENDS app/test_*.py)
foreach(module IN LISTS modules)
  cmake_path(GET module STEM name)
  string(REPLACE test_ app. name ${name})
  add_test(NAME ${name} COMMAND ${RANKINE_PYTHON} -m pytest -q -rs -p no:cacheprovider ${module})
  rankine_set_up_test(${name})
endforeach()
