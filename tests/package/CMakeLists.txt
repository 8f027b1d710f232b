# A project of someone else's that uses Carom.
cmake_minimum_required(VERSION 3.22)
project(outside LANGUAGES CXX)

if(SCENE_FILE_ALONE)
  foreach(package hwy pugixml Threads)
    set(CMAKE_DISABLE_FIND_PACKAGE_${package} ON)
  endforeach()
  # Only configured: the installed library stands in for a second build of the same sources.
  execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND ${CMAKE_COMMAND}
    -S ${CMAKE_CURRENT_SOURCE_DIR}/../.. -B ${CMAKE_CURRENT_BINARY_DIR}/carom
    -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DCAROM_IO=OFF -DCAROM_SCENE_FILE=ON
    -DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON
    -DCMAKE_DISABLE_FIND_PACKAGE_pugixml=ON -DCMAKE_DISABLE_FIND_PACKAGE_Threads=ON)
  find_package(carom 0.1 REQUIRED COMPONENTS scene_file)
  add_executable(outside scene_text.cpp)
  target_link_libraries(outside PRIVATE carom::scene_file)
  return()
endif()

add_executable(outside main.cpp)

if(CORE_ALONE)
  find_package(carom 0.1 REQUIRED COMPONENTS core)
  get_property(found GLOBAL PROPERTY PACKAGES_FOUND)
  if(NOT found STREQUAL "carom")
    message(FATAL_ERROR "The core must need no other package, but these were found: ${found}")
  endif()
  target_link_libraries(outside PRIVATE carom::core)
  return()
endif()

if(CAROM_CHECKOUT)
  add_subdirectory(${CAROM_CHECKOUT} carom EXCLUDE_FROM_ALL)
  if(TARGET carom_cli OR TARGET test_law OR NOT TARGET carom::carom)
    message(FATAL_ERROR "add_subdirectory must give the libraries and nothing else")
  endif()
  # The engine alone keeps this test short, since here it is compiled anew.
  target_link_libraries(outside PRIVATE carom::core)
else()
  find_package(carom 0.1 REQUIRED)
  target_link_libraries(outside PRIVATE carom::carom)

  # The link line of a program that names the archives by hand.
  add_executable(by_hand scene_text.cpp)
  target_link_directories(by_hand PRIVATE $<TARGET_FILE_DIR:carom::io>)
  target_link_libraries(by_hand PRIVATE carom::law -lcarom_io -lcarom_core fmt::fmt
                                        tomlplusplus::tomlplusplus Threads::Threads)

  set(root ${CMAKE_CURRENT_SOURCE_DIR}/../..)
  add_subdirectory(${root}/examples/breakout breakout)
  add_subdirectory(${root}/examples/merge merge)
  add_executable(breakout_rules_test breakout_rules.cpp)
  target_link_libraries(breakout_rules_test PRIVATE breakout_rules)

  file(GLOB pages CONFIGURE_DEPENDS ${root}/README.md ${root}/docs/*.md)
  set(extract ${CMAKE_CURRENT_SOURCE_DIR}/extract_examples.py)
  add_custom_command(OUTPUT docs.cpp COMMAND ${PYTHON} ${extract} docs.cpp ${pages}
                     DEPENDS ${extract} ${pages} VERBATIM)
  add_executable(docs docs.cpp)
  target_include_directories(docs PRIVATE .)
  target_link_libraries(docs PRIVATE carom::carom)
  file(COPY docs_files DESTINATION .)
endif()
