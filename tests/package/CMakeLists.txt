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
endif()
