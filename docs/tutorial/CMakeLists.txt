# Builds inside rankine, or on its own against an installed one.
cmake_minimum_required(VERSION 3.22)
if(NOT TARGET rankine::mesh)
  project(lessons CXX)
  set(CMAKE_CXX_EXTENSIONS OFF) # As Kokkos has it.
  find_package(rankine REQUIRED)
endif()

file(GLOB lessons *.cpp)
foreach(source IN LISTS lessons)
  cmake_path(GET source STEM name)
  add_executable(lesson_${name} ${source})
  target_link_libraries(lesson_${name} PRIVATE rankine::mesh)
endforeach()
