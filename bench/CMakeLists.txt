find_path(CHIPMUNK_INCLUDE_DIR chipmunk/chipmunk.h REQUIRED)
find_library(CHIPMUNK_LIBRARY chipmunk REQUIRED)
find_package(box2d 2.4 REQUIRED)
find_package(fmt REQUIRED)

add_executable(
  carom_bench
  accuracy.cpp
  contest.cpp
  ensembles.cpp
  flights.cpp
  frames.cpp
  law.cpp
  main.cpp
  memory.cpp
  outcome.cpp
  run_box2d.cpp
  run_box2d_3.cpp
  run_carom.cpp
  run_chipmunk.cpp
  run_stepper.cpp
  scaling.cpp
  scenes.cpp
  snapshot.cpp
  wasm.cpp)
carom_configure(carom_bench)
target_include_directories(carom_bench SYSTEM PRIVATE ${CHIPMUNK_INCLUDE_DIR})
target_link_libraries(carom_bench PRIVATE carom::carom fmt::fmt hwy::hwy box2d::box2d
                                          ${CHIPMUNK_LIBRARY})
target_compile_definitions(carom_bench PRIVATE CAROM_SOURCE_DIR="${carom_SOURCE_DIR}")

if(CAROM_LAB)
  target_sources(carom_bench PRIVATE drawing.cpp)
  target_compile_definitions(carom_bench PRIVATE CAROM_LAB)
  target_link_libraries(carom_bench PRIVATE carom_lab_canvas)
endif()
