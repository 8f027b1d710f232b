# The libraries that scene files need: fmt::fmt, nlohmann_json::nlohmann_json,
# tomlplusplus::tomlplusplus and UTFCPP_INCLUDE_DIR.
#
# All four also work as headers alone, so a cross compiler can borrow the host's.

set(CAROM_HOST_HEADERS "" CACHE PATH "For a cross build: a folder that holds fmt/, nlohmann/, toml++/ and utf8cpp/")

if(NOT CAROM_HOST_HEADERS)
  find_package(fmt REQUIRED)
  find_package(nlohmann_json REQUIRED)
  find_package(tomlplusplus REQUIRED)
  # The name of utfcpp's own target differs between its versions.
  find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
  return()
endif()

# Copied, since the host's C library lies beside them and must stay out of sight.
set(borrowed ${carom_BINARY_DIR}/borrowed)
foreach(folder fmt nlohmann toml++ utf8cpp)
  file(COPY ${CAROM_HOST_HEADERS}/${folder} DESTINATION ${borrowed})
endforeach()
set(UTFCPP_INCLUDE_DIR ${borrowed}/utf8cpp)
foreach(library fmt nlohmann_json tomlplusplus)
  add_library(${library}::${library} INTERFACE IMPORTED)
  target_include_directories(${library}::${library} INTERFACE ${borrowed})
endforeach()
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
