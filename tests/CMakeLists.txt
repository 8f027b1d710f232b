find_package(GTest REQUIRED)
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
include(GoogleTest)

function(carom_configure_test target)
  carom_configure(${target})
  target_include_directories(${target} PRIVATE .)
  target_compile_definitions(${target} PRIVATE CAROM_SOURCE_DIR="${carom_SOURCE_DIR}")
  # The time goes in the library, and GoogleTest's macros are slow to optimise.
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  target_link_libraries(${target} PRIVATE carom::law GTest::gmock GTest::gtest_main)
endfunction()

if(CAROM_PRECOMPILE)
  file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
  add_library(precompiled_gtest OBJECT ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp)
  carom_configure_test(precompiled_gtest)
  target_precompile_headers(precompiled_gtest PRIVATE <gtest/gtest.h> <gmock/gmock.h> <cmath>)
endif()

# One GoogleTest program, test_<folder>, for each folder that has sources.
file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.cpp)
list(TRANSFORM suites REPLACE "/.*" "")
list(REMOVE_DUPLICATES suites)
list(REMOVE_ITEM suites fuzz package portability soak support web)
if(CAROM_SANITIZE)
  list(REMOVE_ITEM suites granular) # minutes of statistics, on code that `cluster` covers
endif()

set(qt_suites lab_canvas lab_window)
if(CAROM_LAB)
  include(lab.cmake)
else()
  list(REMOVE_ITEM suites ${qt_suites})
endif()

function(carom_make_suite suite)
  carom_configure_test(test_${suite})
  if(CAROM_PRECOMPILE)
    target_precompile_headers(test_${suite} REUSE_FROM precompiled_gtest)
  endif()
  # The lower layers are tested without the upper ones, which shows that they stand alone.
  if(suite MATCHES "^(geometry|physics|definitions|engine|engine_parts|scene|properties)$")
    target_link_libraries(test_${suite} PRIVATE carom::core)
  elseif(suite STREQUAL "c")
    target_link_libraries(test_${suite} PRIVATE carom::c nlohmann_json::nlohmann_json)
  elseif(suite STREQUAL "draw")
    target_link_libraries(test_${suite} PRIVATE carom_charts)
  elseif(suite MATCHES "^lab_")
    target_link_libraries(test_${suite} PRIVATE carom_lab_core)
  elseif(suite STREQUAL "scene_file")
    target_link_libraries(test_${suite} PRIVATE carom_scene_file)
  elseif(NOT suite STREQUAL "law")
    target_link_libraries(test_${suite} PRIVATE carom::carom fmt::fmt nlohmann_json::nlohmann_json)
  endif()
endfunction()

foreach(suite IN LISTS suites)
  carom_glob(sources tests/${suite})
  add_executable(test_${suite} ${sources})
  if(suite IN_LIST qt_suites)
    carom_make_qt_suite(test_${suite})
  else()
    carom_make_suite(${suite})
  endif()
  gtest_discover_tests(test_${suite} TEST_PREFIX ${suite}. DISCOVERY_MODE PRE_TEST
                       DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 300)
endforeach()

add_subdirectory(soak)

# Each test_*.py is a unittest module that drives the command named by CAROM.
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.py)
list(FILTER scripts EXCLUDE REGEX "^(python|web)/") # those need the installed package, or the site
if(NOT CAROM_LAB)
  list(REMOVE_ITEM scripts cli/test_export.py)
endif()
foreach(script IN LISTS scripts)
  cmake_path(GET script PARENT_PATH folder)
  cmake_path(GET script STEM module)
  add_test(NAME ${folder}.${module} COMMAND Python3::Interpreter -B -m unittest ${module}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  set_tests_properties(${folder}.${module} PROPERTIES
                       ENVIRONMENT CAROM=$<TARGET_FILE:carom_cli> TIMEOUT 300)
endforeach()

if(CAROM_INSTALL AND NOT CAROM_SANITIZE)
  include(package/tests.cmake)
  include(c/tests.cmake)
endif()
