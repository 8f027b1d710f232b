cmake_minimum_required(VERSION 3.22)
if(SKBUILD AND CAROM_PYTHON)
  include(cmake/python-needs.cmake)
endif()
project(carom VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "Exact rebounds of balls in the plane")

include(CMakeDependentOption)
include(GNUInstallDirs)

option(CAROM_IO "Build the libraries for scene files and ensembles" ON)
cmake_dependent_option(CAROM_CLI "Build the carom command" ${PROJECT_IS_TOP_LEVEL} CAROM_IO OFF)
cmake_dependent_option(CAROM_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL} CAROM_CLI OFF)
cmake_dependent_option(CAROM_LAB "Build the lab, which needs Qt 6" OFF CAROM_CLI OFF)
cmake_dependent_option(CAROM_PYTHON "Build the Python module, as pip does" OFF CAROM_CLI OFF)
option(CAROM_BENCH "Build the benchmarks" OFF)
option(CAROM_INSTALL "Add the rules for cmake --install" ${PROJECT_IS_TOP_LEVEL})
option(CAROM_WERROR "Treat warnings as errors" OFF)
option(CAROM_PRECOMPILE "Precompile GoogleTest and Qt, which clang-tidy cannot then read" OFF)
option(CAROM_UNITY "Compile each folder of the libraries as one unit: quicker from scratch" OFF)
option(CAROM_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

include(cmake/compiler.cmake)
include(cmake/libraries.cmake)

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

if(CAROM_BENCH)
  add_subdirectory(bench)
endif()
