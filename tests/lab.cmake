# What the suites that drive widgets share: a main function and one precompiled header.

find_package(Qt6 REQUIRED COMPONENTS Test)

function(carom_configure_qt_test target)
  carom_configure_qt(${target})
  target_include_directories(${target} PRIVATE .)
  target_compile_definitions(${target} PRIVATE CAROM_SOURCE_DIR="${carom_SOURCE_DIR}")
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O0>)
  target_link_libraries(${target} PRIVATE GTest::gmock GTest::gtest Qt6::Test)
endfunction()

add_library(qt_test_main OBJECT support/qt_main.cpp)
carom_configure_qt_test(qt_test_main)
if(CAROM_PRECOMPILE)
  target_precompile_headers(qt_test_main PRIVATE ${carom_qt_headers} <QTest> <gtest/gtest.h>
                                                 <gmock/gmock.h>)
endif()

function(carom_make_qt_suite target)
  carom_configure_qt_test(${target})
  target_link_libraries(${target} PRIVATE qt_test_main carom_lab_ui)
  if(CAROM_PRECOMPILE)
    target_precompile_headers(${target} REUSE_FROM qt_test_main)
  endif()
endfunction()
