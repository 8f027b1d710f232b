# carom_draw       pictures, without Qt
# carom_charts     plots of ensembles, which alone need libpng and libb64
# carom_command    options, messages and exit codes, for both programs
# carom            the program

if(CAROM_HOST_HEADERS)
  carom_borrow(CLI11::CLI11 CLI)
else()
  find_package(CLI11 REQUIRED)
endif()

carom_add_library(draw src/draw EXCLUDE /src/draw/charts/)
target_link_libraries(carom_draw PUBLIC carom::carom fmt::fmt)

# A header-only writer such as stb's has no palettes, which makes a noisy plot three times as large.
find_package(PNG 1.6.22 REQUIRED)
find_path(B64_INCLUDE_DIR b64/cencode.h REQUIRED)
find_library(B64_LIBRARY b64 REQUIRED)
carom_add_library(charts src/draw/charts)
target_include_directories(carom_charts SYSTEM PRIVATE ${B64_INCLUDE_DIR})
target_link_libraries(carom_charts PUBLIC carom_draw PRIVATE PNG::PNG ${B64_LIBRARY})
carom_tune_unit(carom_charts draw -O1)
carom_tune_unit(carom_draw draw -O2)

include(cmake/lab-core.cmake)
target_link_libraries(carom_lab_core PUBLIC carom_draw)
carom_gnu_options(carom_lab_core $<$<CONFIG:Release>:-O1>)

carom_glob(cli_sources apps/cli)
set(command_sources ${cli_sources})
set(shared_with_lab "/(command|dispatch|lab_options|signals_.*)\\.cpp$")
list(FILTER command_sources INCLUDE REGEX ${shared_with_lab})
list(FILTER cli_sources EXCLUDE REGEX ${shared_with_lab})

add_library(carom_command STATIC ${command_sources})
carom_configure(carom_command)
target_link_libraries(carom_command PUBLIC carom::carom fmt::fmt PRIVATE CLI11::CLI11)
# CLI11 is slow to optimise, and runs once.
carom_gnu_options(carom_command $<$<CONFIG:Release>:-Og>)

add_executable(carom_cli ${cli_sources})
carom_configure(carom_cli)
target_link_libraries(carom_cli PRIVATE carom_command carom_charts nlohmann_json::nlohmann_json)
carom_tune_unit(carom_cli cli -O1)
set_target_properties(carom_cli PROPERTIES OUTPUT_NAME carom)

if(WIN32)
  # The C library is called carom too, and needs the files that go with that name.
  set_target_properties(carom_cli PROPERTIES ARCHIVE_OUTPUT_NAME carom_cli PDB_NAME carom_cli)
  target_sources(carom_cli PRIVATE apps/cli/carom.$<IF:$<BOOL:${MSVC}>,manifest,rc>)
  # The readers' limits on nesting count on a stack of 8 MB, as on Linux.
  target_link_options(carom_cli PRIVATE $<IF:$<BOOL:${MSVC}>,/STACK:8388608,LINKER:--stack=8388608>)
endif()
