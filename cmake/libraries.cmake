# carom::law         vectors and the rebound law, header-only
# carom::core        the engine, on the standard library alone, with its threads where they exist
# carom::scene_file  parse_scene and to_text, without XML or Highway
# carom::io          with that, files, import and reports
# carom::ensemble    many runs of one scene
# carom::carom       all of them

# carom_add_library(NAME FOLDER... [EXCLUDE PATTERN])
function(carom_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" EXCLUDE "")
  carom_glob(sources ${arg_UNPARSED_ARGUMENTS})
  if(arg_EXCLUDE)
    list(FILTER sources EXCLUDE REGEX ${arg_EXCLUDE})
  endif()
  add_library(carom_${name} STATIC ${sources})
  carom_configure(carom_${name})
  # Position-independent so that it can go into a plugin, yet free to inline its own functions.
  set_target_properties(carom_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  carom_gnu_options(carom_${name} -fno-semantic-interposition)
endfunction()

add_library(carom_law INTERFACE)
target_compile_features(carom_law INTERFACE cxx_std_20)
target_include_directories(carom_law INTERFACE $<BUILD_INTERFACE:${carom_SOURCE_DIR}/include>
                                               $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

carom_add_library(core src/geometry src/curves src/physics src/definitions src/snapshot src/engine src/scene)
target_link_libraries(carom_core PUBLIC carom_law)
# Where no thread can start, the caller does all the work.
find_package(Threads)
target_link_libraries(carom_core PRIVATE ${CMAKE_THREAD_LIBS_INIT})
# In so large a unit GCC spends its allowance for inlining before it reaches the event loop.
carom_tune_unit(carom_core engine $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=100>)
# These are slow to optimise, and spend their time in copying and in libraries.
carom_tune_unit(carom_core snapshot -O1)
carom_tune_unit(carom_core scene -O2)
carom_tune_unit(carom_core curves -O1)

add_library(carom_carom INTERFACE)
target_link_libraries(carom_carom INTERFACE carom_core)
set(carom_libraries carom_law carom_core carom_carom)

if(CAROM_IO OR CAROM_SCENE_FILE)
  include(cmake/text-needs.cmake)
  carom_add_library(scene_file src/io/text src/io/scene)
  target_include_directories(carom_scene_file SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR})
  target_link_libraries(carom_scene_file PUBLIC carom_core
    PRIVATE fmt::fmt tomlplusplus::tomlplusplus $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
  carom_tune_unit(carom_scene_file io -O1)
  list(APPEND carom_libraries carom_scene_file)
endif()

if(CAROM_IO)
  find_package(pugixml REQUIRED)
  carom_add_library(io src/io/files src/io/import src/io/report)
  target_include_directories(carom_io SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR})
  # Programs that link by hand name only -lcarom_io -lcarom_core, so this holds scene_file too.
  target_sources(carom_io PRIVATE $<TARGET_OBJECTS:carom_scene_file>)
  add_dependencies(carom_io carom_scene_file)
  target_link_libraries(carom_io PUBLIC carom_core
    PRIVATE fmt::fmt pugixml::pugixml tomlplusplus::tomlplusplus)
  carom_tune_unit(carom_io io -O1)
  target_link_libraries(carom_carom INTERFACE carom_io)

  find_package(hwy REQUIRED)
  find_package(Threads REQUIRED)
  carom_add_library(ensemble src/ensemble)
  target_link_libraries(carom_ensemble PUBLIC carom_core PRIVATE hwy::hwy Threads::Threads)
  carom_tune_unit(carom_ensemble ensemble -O2)
  target_link_libraries(carom_carom INTERFACE carom_ensemble)
  list(APPEND carom_libraries carom_io carom_ensemble)
endif()

foreach(library IN LISTS carom_libraries)
  string(REPLACE "carom_" "" name ${library})
  add_library(carom::${name} ALIAS ${library})
  set_target_properties(${library} PROPERTIES EXPORT_NAME ${name})
endforeach()
