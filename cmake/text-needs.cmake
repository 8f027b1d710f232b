# The libraries that scene files need: fmt::fmt, nlohmann_json::nlohmann_json,
# tomlplusplus::tomlplusplus and UTFCPP_INCLUDE_DIR.
#
# All four also work as headers alone, so a cross compiler can borrow the host's.

set(CAROM_HOST_HEADERS "" CACHE PATH "For a cross build: a folder that holds fmt/, nlohmann/, toml++/, utf8cpp/ and, for the command, CLI/")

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
function(carom_borrow target folder)
  file(COPY ${CAROM_HOST_HEADERS}/${folder} DESTINATION ${borrowed})
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${borrowed})
endfunction()

carom_borrow(fmt::fmt fmt)
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
carom_borrow(nlohmann_json::nlohmann_json nlohmann)
carom_borrow(tomlplusplus::tomlplusplus toml++)
file(COPY ${CAROM_HOST_HEADERS}/utf8cpp DESTINATION ${borrowed})
set(UTFCPP_INCLUDE_DIR ${borrowed}/utf8cpp)
