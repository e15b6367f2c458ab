# Builds inside rankine, or on its own against an installed one.
cmake_minimum_required(VERSION 3.22)
if(NOT TARGET rankine::mesh)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Optimised, unless you choose otherwise")
  project(lessons CXX)
  set(CMAKE_CXX_EXTENSIONS OFF) # As Kokkos has it.
  find_package(rankine REQUIRED)
endif()

# Without NDEBUG, every access to an array checks its index.
if(NOT Kokkos_ENABLE_HIP AND NOT Kokkos_ENABLE_CUDA)
  add_compile_options(-UNDEBUG)
endif()

file(GLOB lessons *.cpp)
foreach(source IN LISTS lessons)
  cmake_path(GET source STEM name)
  add_executable(lesson_${name} ${source})
  target_link_libraries(lesson_${name} PRIVATE rankine::mesh)
endforeach()

# A solution is a patch to a copy of the lesson, which is made at the first configuration so that
# your own changes to the lesson do not get in its way.
add_custom_target(solutions)
file(GLOB patches solutions/*.patch)
foreach(patch IN LISTS patches)
  cmake_path(GET patch STEM name)
  file(STRINGS ${patch} lesson REGEX "^--- " LIMIT_COUNT 1)
  string(SUBSTRING ${lesson} 4 -1 lesson)
  set(original ${CMAKE_CURRENT_BINARY_DIR}/originals/${lesson})
  if(NOT EXISTS ${original} OR ${patch} IS_NEWER_THAN ${original})
    file(READ ${lesson} text)
    file(WRITE ${original} "${text}")
  endif()
  add_custom_command(OUTPUT solution_${name}.cpp DEPENDS ${original} ${patch} VERBATIM
    COMMAND patch --silent --fuzz=0 --output=solution_${name}.cpp ${original} ${patch})
  add_executable(solution_${name} EXCLUDE_FROM_ALL solution_${name}.cpp)
  target_link_libraries(solution_${name} PRIVATE rankine::mesh)
  set_target_properties(solution_${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  add_dependencies(solutions solution_${name})
endforeach()
