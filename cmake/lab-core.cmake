# carom_lab_core  the lab apart from its shell: model, views and words. Built only for what links it.

# The examples, as C++.
file(GLOB example_files CONFIGURE_DEPENDS ${carom_SOURCE_DIR}/examples/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${example_files})
set(example_list "")
foreach(example IN LISTS example_files)
  cmake_path(GET example STEM name)
  file(READ ${example} text)
  string(APPEND example_list "{\"${name}\", R\"toml(${text})toml\"},\n")
endforeach()
configure_file(apps/lab/model/examples.cpp.in lab/examples.cpp @ONLY)

carom_glob(lab_sources apps/lab/words apps/lab/model apps/lab/views apps/lab/simulation apps/lab/session)
add_library(carom_lab_core STATIC EXCLUDE_FROM_ALL ${lab_sources})
carom_configure(carom_lab_core)
target_sources(carom_lab_core PRIVATE ${carom_BINARY_DIR}/lab/examples.cpp)
target_include_directories(carom_lab_core PUBLIC apps/lab)
