# How Carom's own code is compiled. A project that adds Carom keeps its own build type and tools.

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, Debug or RelWithDebInfo" FORCE)
  endif()
  find_program(CAROM_CCACHE ccache)
  if(CAROM_CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CAROM_CCACHE})
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(CAROM_SANITIZE)
  # -Og and line tables alone: the quickest to build and run that still names the line at fault.
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -Og -g1 -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS CAROM_SANITIZE)
  add_link_options(${sanitizers})
endif()

# Sets `result` to all sources under the given folders of the project.
function(carom_glob result)
  list(TRANSFORM ARGN REPLACE "(.+)" "${carom_SOURCE_DIR}/\\1/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Options that only GCC and Clang know.
function(carom_gnu_options target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE ${ARGN})
  endif()
endfunction()

# Most of a build goes in reading headers, which a folder's sources share. A folder of src counts
# with its subfolders, and a small one goes with the next layer up.
# Left apart are Highway's kernel, which includes itself, sources whose private names clash with a
# neighbour's, and those that bring in the macros of windows.h.
function(carom_unite target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  carom_gnu_options(${target} -Wno-shadow $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  list(FILTER sources EXCLUDE REGEX "/(ensemble/(.*/)?kernel|draw/outline|draw/run_picture)\\.cpp$")
  list(FILTER sources EXCLUDE REGEX "/tests/(contact|engine)/|_windows\\.cpp$")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${carom_SOURCE_DIR})
    string(REGEX REPLACE "^(src/[^/]+)/.*" "\\1" folder "${folder}")
    cmake_path(GET folder FILENAME group)
    string(REGEX REPLACE "^definitions$" snapshot group ${group})
    string(REGEX REPLACE "^geometry$" physics group ${group})
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# Options for the Release build of one folder's unit.
function(carom_tune_unit target group options)
  if(MSVC)
    return()
  endif()
  set_property(SOURCE ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${group}_cxx.cxx
               APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:${options}>)
endfunction()

function(carom_configure target)
  target_include_directories(${target} PRIVATE ${carom_SOURCE_DIR}/src)
  target_compile_definitions(${target} PRIVATE CAROM_VERSION="${carom_VERSION}")
  # Fused or reordered arithmetic would give other bits on other machines.
  if(MSVC)
    # /fp:precise fuses nothing since Visual Studio 2022.
    target_compile_options(${target} PRIVATE /fp:precise /utf-8 /bigobj /permissive-
                           $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
  else()
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
                                             $<$<BOOL:${CAROM_WERROR}>:-Werror>)
  endif()
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC spills AVX registers as if the stack were aligned for them, which on Windows it is not.
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move -Wa,-mbig-obj)
    # Unoptimised code calls MinGW's own sqrt, which rounds twice and so gives other bits.
    target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Release,RelWithDebInfo,MinSizeRel>>:-Og>)
  endif()
  if(CAROM_UNITY)
    carom_unite(${target})
  endif()
endfunction()
