# The static site, built with Emscripten into CAROM_WEB_DIR.

set(CAROM_WEB_DIR ${carom_BINARY_DIR}/web CACHE PATH "Where the static site goes")
file(MAKE_DIRECTORY ${CAROM_WEB_DIR})
find_program(CAROM_ESBUILD esbuild REQUIRED)

# Nothing is loaded dynamically, and the options for that would cost size and speed.
add_compile_options(-Wno-unused-command-line-argument)
foreach(library carom_core carom_scene_file carom_c)
  set_target_properties(${library} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(${library} PRIVATE -Wno-unused-command-line-argument)
endforeach()

# A page waits for every byte, so all but the engine is made small.
foreach(group snapshot scene curves)
  carom_tune_unit(carom_core ${group} -Oz)
endforeach()
carom_tune_unit(carom_scene_file io -Oz)
carom_tune_unit(carom_c c -O2)
# The sweeps of clusters are written for SIMD. Elsewhere it only makes the code larger and slower.
set(engine_options -O2 -msimd128 -fno-vectorize -fno-slp-vectorize -fno-unroll-loops)
foreach(group engine physics)
  carom_tune_unit(carom_core ${group} "${engine_options}")
endforeach()

# Links an executable as the ES module NAME.mjs, whose default export loads NAME.wasm.
function(carom_link_for_web target)
  set_target_properties(${target} PROPERTIES SUFFIX .mjs)
  target_link_options(${target} PRIVATE
    -O1 # conda-forge's Binaryen is too old for more
    -sEXPORT_ES6 -sMODULARIZE -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
    -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
    -Wl,--compress-relocations,--strip-debug
    -Wl,--stack-first) # an overflow then traps, where it would overwrite data
endfunction()

# The library: the C API as carom.wasm, and web/library bundled with its loader as carom.mjs.
add_executable(carom_engine)
target_link_libraries(carom_engine PRIVATE carom_c)
set_target_properties(carom_engine PROPERTIES OUTPUT_NAME carom)
carom_link_for_web(carom_engine)
target_link_options(carom_engine PRIVATE --no-entry -sEXPORTED_FUNCTIONS=_malloc,_free
                                         -sEXPORTED_RUNTIME_METHODS=HEAPU8
                                         -sENVIRONMENT=web) # web/library reads the file under Node

file(GLOB library_sources CONFIGURE_DEPENDS web/library/*)
add_custom_command(
  OUTPUT ${CAROM_WEB_DIR}/carom.mjs ${CAROM_WEB_DIR}/carom.wasm
  COMMAND ${CAROM_ESBUILD} ${carom_SOURCE_DIR}/web/library/index.mts --bundle --format=esm
          --target=es2022 --minify-syntax --log-level=warning
          --alias:carom-engine=$<TARGET_FILE:carom_engine> --outfile=${CAROM_WEB_DIR}/carom.mjs
  COMMAND ${CMAKE_COMMAND} -E copy ${carom_BINARY_DIR}/carom.wasm ${CAROM_WEB_DIR}
  DEPENDS carom_engine ${library_sources} VERBATIM)
add_custom_target(carom_js ALL DEPENDS ${CAROM_WEB_DIR}/carom.mjs)
configure_file(web/library/package.json.in ${CAROM_WEB_DIR}/package.json @ONLY)
foreach(file web/library/carom.d.mts web/game.html LICENSE)
  configure_file(${file} ${CAROM_WEB_DIR} COPYONLY)
endforeach()

add_executable(golden EXCLUDE_FROM_ALL tests/portability/main.cpp)
carom_configure(golden)
target_include_directories(golden PRIVATE tests)
target_link_libraries(golden PRIVATE carom::core)
carom_link_for_web(golden)

include(cmake/web-lab.cmake)
