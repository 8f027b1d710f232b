# carom::c  the C API, as the shared library libcarom, with carom.pc

carom_glob(c_sources src/c)
if(EMSCRIPTEN)
  add_library(carom_c OBJECT ${c_sources})
else()
  add_library(carom_c SHARED ${c_sources})
endif()
add_library(carom::c ALIAS carom_c)
carom_configure(carom_c)
carom_tune_unit(carom_c c -O1)
target_compile_definitions(carom_c PRIVATE CAROM_BUILDING_C)
target_include_directories(carom_c PUBLIC $<BUILD_INTERFACE:${carom_SOURCE_DIR}/include>
                                          $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(carom_c PRIVATE carom_scene_file)

if(EMSCRIPTEN)
  return()
endif()

# The API only grows, so the version in the library's name never changes.
set_target_properties(carom_c PROPERTIES OUTPUT_NAME carom EXPORT_NAME c SOVERSION 0
                                         VERSION ${carom_VERSION})
if(WIN32)
  set_target_properties(carom_c PROPERTIES PREFIX "") # carom.dll, whatever the compiler
endif()
# Hidden visibility would still leave the standard library's templates exported.
if(APPLE)
  target_link_options(carom_c PRIVATE LINKER:-exported_symbol,_carom_*)
elseif(NOT WIN32)
  target_link_options(carom_c PRIVATE LINKER:--version-script=${carom_SOURCE_DIR}/src/c/exports.map
                                      LINKER:--gc-sections)
endif()

if(NOT CAROM_INSTALL)
  set_target_properties(carom_c PROPERTIES EXCLUDE_FROM_ALL ON)
  return()
endif()

list(APPEND carom_libraries carom_c)
if(CAROM_CLI)
  # Whoever builds only the command can then install.
  cmake_language(DEFER CALL add_dependencies carom_cli carom_c)
endif()

# Paths start from the file's own folder, since `cmake --install` may be given another prefix.
file(RELATIVE_PATH pc_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH pc_libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
string(REGEX REPLACE "/$" "" pc_prefix ${pc_prefix})
configure_file(cmake/carom.pc.in carom.pc @ONLY)
install(FILES ${carom_BINARY_DIR}/carom.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
