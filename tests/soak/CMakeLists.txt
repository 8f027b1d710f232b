carom_glob(sources tests/soak)
add_executable(carom_soak ${sources})
carom_configure(carom_soak)
find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)
target_include_directories(carom_soak PRIVATE ..)
target_compile_options(carom_soak PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(carom_soak PRIVATE carom::carom CLI11::CLI11 fmt::fmt Threads::Threads)

add_test(NAME soak.slice COMMAND carom_soak --count 150 --threads 1 --shrink 1)
set_tests_properties(soak.slice PROPERTIES TIMEOUT 600)

# Failures that the soak once found, shrunk.
file(GLOB scenes CONFIGURE_DEPENDS scenes/*.toml)
foreach(scene IN LISTS scenes)
  cmake_path(GET scene STEM name)
  add_test(NAME soak.${name} COMMAND carom_soak ${scene})
  set_tests_properties(soak.${name} PROPERTIES TIMEOUT 300)
endforeach()
