cmake_minimum_required(VERSION 3.22)
project(breakout LANGUAGES CXX)

find_package(carom 0.1 REQUIRED)

add_library(breakout_rules STATIC autopilot.cpp game.cpp session.cpp)
target_include_directories(breakout_rules PUBLIC .)
target_link_libraries(breakout_rules PUBLIC carom::carom)

add_executable(breakout main.cpp screen.cpp terminal.cpp)
target_link_libraries(breakout PRIVATE breakout_rules)
