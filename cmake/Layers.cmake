# rankine_options: the flags that every file needs, including those of projects that use rankine.
add_library(rankine_options INTERFACE)
set_target_properties(rankine_options PROPERTIES EXPORT_NAME options)
target_compile_features(rankine_options INTERFACE cxx_std_20)
target_include_directories(rankine_options INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/rankine>)
target_compile_definitions(rankine_options INTERFACE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX
  $<$<BOOL:${RANKINE_SINGLE_PRECISION}>:RANKINE_SINGLE_PRECISION>)

# With contraction off, the only fused multiply-adds are those in the source, so scalar, vector
# and GPU code round alike.
target_compile_options(rankine_options INTERFACE -ffp-contract=off -fno-math-errno)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Otherwise GCC leaves a cell's arrays of vector registers in memory, and copies them about.
  target_compile_options(rankine_options INTERFACE --param=sra-max-scalarization-size-Ospeed=8192)
  # The copies that remain must move whole registers, or the load that follows each one stalls.
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
    target_compile_options(rankine_options INTERFACE
      "$<$<NOT:$<CONFIG:Debug>>:-mmove-max=512;-mstore-max=512>")
  endif()
endif()
if(RANKINE_CPU)
  target_compile_options(rankine_options INTERFACE -march=${RANKINE_CPU})
endif()
if(Kokkos_ENABLE_CUDA AND NOT Kokkos_CXX_COMPILER_ID STREQUAL "Clang")
  set(nvcc TRUE)
  # The warnings are about host-only vector types in templates that also serve the device.
  target_compile_options(rankine_options INTERFACE --fmad=false --expt-relaxed-constexpr
    "SHELL:-Xcudafe --diag_suppress=20011" "SHELL:-Xcudafe --diag_suppress=20014"
    "SHELL:-Xcudafe --diag_suppress=1675")
endif()
if(RANKINE_TEAM_BOUNDS)
  string(REPLACE "," ";" bounds ${RANKINE_TEAM_BOUNDS})
  list(GET bounds 0 threads)
  list(GET bounds 1 resident)
  target_compile_definitions(rankine_options INTERFACE
    RANKINE_TEAM_THREADS=${threads} RANKINE_TEAM_RESIDENT=${resident})
endif()

if(NOT RANKINE_SCARCE_SCRATCH STREQUAL "")
  target_compile_definitions(rankine_options INTERFACE
    RANKINE_SCARCE_SCRATCH=$<BOOL:${RANKINE_SCARCE_SCRATCH}>)
endif()

add_compile_options(-Wall -Wextra)
if(RANKINE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

# rankine_host_folders(FOLDER...) keeps the GPU compiler away from sources that include no Kokkos.
# It would take twice as long over them, and nvcc rejects parts of fmt and of std::ranges.
function(rankine_host_folders)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources ${patterns})
  if(nvcc)
    set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS --host-only)
  elseif(Kokkos_ENABLE_CUDA OR Kokkos_ENABLE_HIP)
    set_source_files_properties(${sources} PROPERTIES
      COMPILE_OPTIONS "-x;c++;-Wno-unused-command-line-argument")
  endif()
endfunction()

# rankine_layer(NAME LIBRARY...) makes the target rankine::NAME of every source in src/NAME.
function(rankine_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(rankine_${name} STATIC ${sources})
  add_library(rankine::${name} ALIAS rankine_${name})
  set_target_properties(rankine_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_link_libraries(rankine_${name} PUBLIC ${ARGN})
endfunction()
