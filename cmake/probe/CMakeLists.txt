# Configures only where a Kokkos is installed. scripts/setup asks this before building one.
cmake_minimum_required(VERSION 3.22)
project(probe LANGUAGES CXX)
find_package(Kokkos REQUIRED)
