# `cmake --install`: the programs, and a package for find_package(carom).

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/carom)

install(TARGETS ${carom_libraries} EXPORT carom-targets)
install(DIRECTORY include/carom TYPE INCLUDE)
install(EXPORT carom-targets NAMESPACE carom:: DESTINATION ${package_dir})
install(FILES LICENSE TYPE DOC)
if(TARGET carom_cli)
  install(TARGETS carom_cli)
endif()
if(TARGET carom_lab)
  install(TARGETS carom_lab)
endif()

configure_file(cmake/carom-config.cmake.in package/carom-config.cmake @ONLY)
write_basic_package_version_file(package/carom-config-version.cmake
                                 COMPATIBILITY SameMinorVersion)
install(DIRECTORY ${carom_BINARY_DIR}/package/ DESTINATION ${package_dir})
