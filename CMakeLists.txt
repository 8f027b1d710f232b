cmake_minimum_required(VERSION 3.22)
if(SKBUILD AND CAROM_PYTHON)
  include(cmake/python-needs.cmake)
endif()
project(carom VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "Exact rebounds of balls in the plane")

include(CMakeDependentOption)
include(GNUInstallDirs)

option(CAROM_IO "Build the libraries for scene files and ensembles" ON)
option(CAROM_SCENE_FILE "Build carom::scene_file even without CAROM_IO" OFF)
cmake_dependent_option(CAROM_C "Build the C API, a shared library, which needs a position-independent fmt" ON
                       "CAROM_IO OR CAROM_SCENE_FILE;NOT SKBUILD" OFF)
cmake_dependent_option(CAROM_CLI "Build the carom command" ${PROJECT_IS_TOP_LEVEL} CAROM_IO OFF)
cmake_dependent_option(CAROM_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL} CAROM_CLI OFF)
cmake_dependent_option(CAROM_LAB "Build the lab, which needs Qt 6" OFF CAROM_CLI OFF)
cmake_dependent_option(CAROM_PYTHON "Build the Python module, as pip does" OFF CAROM_CLI OFF)
option(CAROM_BENCH "Build the benchmarks" OFF)
option(CAROM_INSTALL "Add the rules for cmake --install" ${PROJECT_IS_TOP_LEVEL})
option(CAROM_WERROR "Treat warnings as errors" OFF)
option(CAROM_PRECOMPILE "Precompile GoogleTest and Qt, which clang-tidy cannot then read" OFF)
option(CAROM_UNITY "Compile each folder as one unit, which is three times as quick from scratch" ON)
option(CAROM_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(CAROM_FUZZ "Build the libFuzzer programs, which need Clang" OFF)

include(cmake/compiler.cmake)
if(CAROM_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
include(cmake/libraries.cmake)

if(CAROM_C)
  include(cmake/c.cmake)
endif()

if(EMSCRIPTEN AND CAROM_C AND PROJECT_IS_TOP_LEVEL)
  include(cmake/web.cmake)
endif()

if(CAROM_CLI)
  include(cmake/command.cmake)
endif()

if(CAROM_LAB)
  include(cmake/lab.cmake)
endif()

if(CAROM_PYTHON)
  include(cmake/python.cmake)
endif()

if(CAROM_INSTALL)
  include(cmake/install.cmake)
endif()

if(CAROM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(CAROM_FUZZ)
  add_subdirectory(tests/fuzz)
endif()

if(CAROM_BENCH)
  add_subdirectory(bench)
endif()
