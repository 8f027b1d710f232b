# The engine and the golden run alone, so that a cross compiler needs no other library.
cmake_minimum_required(VERSION 3.22)
project(carom_portability LANGUAGES CXX)

set(CAROM_IO OFF CACHE BOOL "")
set(CAROM_UNITY ON CACHE BOOL "")
add_subdirectory(../.. carom)

add_executable(golden main.cpp)
carom_configure(golden)
target_include_directories(golden PRIVATE ..)
target_link_libraries(golden PRIVATE carom::core)
