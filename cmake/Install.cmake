include(CMakePackageConfigHelpers)

set(share ${CMAKE_INSTALL_DATADIR}/rankine)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/rankine)

set_target_properties(rankine PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS rankine)
install(DIRECTORY inputs DESTINATION ${share})
install(FILES docs/deck.schema.json DESTINATION ${share})
install(DIRECTORY benchmarks DESTINATION ${share} FILES_MATCHING PATTERN *.yaml
  PATTERN __pycache__ EXCLUDE)
install(DIRECTORY docs TYPE DOC USE_SOURCE_PERMISSIONS)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)

install(TARGETS rankine_options rankine_accel rankine_comm rankine_mesh EXPORT rankine)
install(DIRECTORY src/accel src/comm src/mesh DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/rankine
  FILES_MATCHING PATTERN *.hpp)
install(EXPORT rankine NAMESPACE rankine:: FILE rankineTargets.cmake DESTINATION ${package})

# The libraries work only with the Kokkos that they were built against. If scripts/setup built that
# Kokkos, it is installed too, since the build folder may be deleted.
set(kokkos_home ${Kokkos_DIR})
string(FIND "${Kokkos_DIR}" "${RANKINE_KOKKOS_FALLBACK}/" offset)
if(RANKINE_KOKKOS_FALLBACK AND offset EQUAL 0)
  set(kokkos_home ${CMAKE_INSTALL_LIBDIR}/rankine/kokkos)
  install(DIRECTORY ${RANKINE_KOKKOS_FALLBACK}/ DESTINATION ${kokkos_home} USE_SOURCE_PERMISSIONS
    PATTERN installed EXCLUDE)
endif()
configure_package_config_file(cmake/rankineConfig.cmake.in rankineConfig.cmake
  INSTALL_DESTINATION ${package} PATH_VARS kokkos_home)
write_basic_package_version_file(rankineConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/Clusters.cmake ${PROJECT_BINARY_DIR}/rankineConfig.cmake
  ${PROJECT_BINARY_DIR}/rankineConfigVersion.cmake DESTINATION ${package})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The rankine maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "openmpi-bin, python3-h5py, python3-matplotlib, python3-yaml")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake, g++, libopenmpi-dev, make, patch")
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME rankine-${PROJECT_VERSION})
string(REGEX REPLACE "[][+.*?()^$|]" "." source_pattern ${PROJECT_SOURCE_DIR})
set(CPACK_SOURCE_IGNORE_FILES "^${source_pattern}/(build|runs|studies|[.](git|[^/]*_cache))/"
  /__pycache__/ /CMakeUserPresets.json)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
