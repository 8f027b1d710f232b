# A project of someone else's that uses Carom.
cmake_minimum_required(VERSION 3.22)
project(outside LANGUAGES CXX)

add_executable(outside main.cpp)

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

  set(root ${CMAKE_CURRENT_SOURCE_DIR}/../..)
  add_subdirectory(${root}/examples/breakout breakout)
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
