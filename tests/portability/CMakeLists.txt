# The golden run, with the engine alone unless CAROM_CLI asks for the command too.
cmake_minimum_required(VERSION 3.22)
project(carom_portability LANGUAGES CXX)

option(CAROM_CLI "Build the command too" OFF)
set(CAROM_IO ${CAROM_CLI})
set(CAROM_UNITY ON CACHE BOOL "")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_subdirectory(../.. parts)

add_executable(golden main.cpp)
carom_configure(golden)
target_include_directories(golden PRIVATE ..)
target_link_libraries(golden PRIVATE carom::core)

if(CAROM_CLI)
  # As C++, since the ports name no C compiler.
  set_source_files_properties(c_user.c PROPERTIES LANGUAGE CXX)
  add_executable(c_user c_user.c)
  target_link_libraries(c_user PRIVATE carom::c)
endif()

# With no build type, only the code that does the arithmetic is optimised, to save compile time.
if(CMAKE_BUILD_TYPE STREQUAL "None")
  set(units ${carom_BINARY_DIR}/CMakeFiles/carom_core.dir/Unity)
  set_property(SOURCE ${units}/unity_engine_cxx.cxx ${units}/unity_physics_cxx.cxx
                      ${carom_SOURCE_DIR}/src/ensemble/lanes/kernel.cpp
               TARGET_DIRECTORY carom_core APPEND PROPERTY COMPILE_OPTIONS -O2)
endif()
