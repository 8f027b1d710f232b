# carom_python  the extension module carom._core. With the command it makes the wheel.

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

carom_glob(python_sources python/src)
nanobind_add_module(carom_python NB_SUPPRESS_WARNINGS ${python_sources})
carom_configure(carom_python)
target_link_libraries(carom_python PRIVATE carom::carom carom_draw fmt::fmt)
set_target_properties(carom_python PROPERTIES OUTPUT_NAME _core)

if(NOT SKBUILD)
  return()
endif()

if(NOT SKBUILD_PROJECT_VERSION STREQUAL carom_VERSION)
  message(FATAL_ERROR "pyproject.toml and CMakeLists.txt state different versions")
endif()

install(TARGETS carom_python LIBRARY DESTINATION carom COMPONENT python)
install(TARGETS carom_cli RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)

# A wheel that is passed on must carry the licences of the code in it.
set(CAROM_BUNDLED_LICENSES "" CACHE PATH "For a wheel: a folder with the system libraries' licences")
if(CAROM_BUNDLED_LICENSES)
  set(licenses ${SKBUILD_METADATA_DIR}/licenses/bundled)
  install(DIRECTORY ${CAROM_BUNDLED_LICENSES}/ DESTINATION ${licenses} COMPONENT python)
  file(GLOB nanobind_license ${NB_DIR}-*.dist-info/licenses/LICENSE)
  install(FILES ${nanobind_license} RENAME nanobind.txt DESTINATION ${licenses} COMPONENT python)
  # nanobind brings this library, whose licence is only at the top of its headers.
  install(FILES ${NB_DIR}/ext/robin_map/include/tsl/robin_growth_policy.h RENAME robin-map.h
          DESTINATION ${licenses} COMPONENT python)
endif()

# Simulation spends no time in these, and they compile much sooner so.
foreach(part scene_file io draw charts command cli)
  carom_gnu_options(carom_${part} -O1)
endforeach()
