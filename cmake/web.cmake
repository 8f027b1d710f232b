# The static site, built with Emscripten into CAROM_WEB_DIR.

set(CAROM_WEB_DIR ${carom_BINARY_DIR}/web CACHE PATH "Where the static site goes")
file(MAKE_DIRECTORY ${CAROM_WEB_DIR})
find_program(CAROM_ESBUILD esbuild REQUIRED)

# Nothing is loaded dynamically, and the options for that would cost size and speed.
add_compile_options(-Wno-unused-command-line-argument)
foreach(library carom_core carom_scene_file)
  set_target_properties(${library} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(${library} PRIVATE -Wno-unused-command-line-argument)
endforeach()

# A page waits for every byte, so all but the engine is made small.
foreach(group snapshot scene curves)
  carom_tune_unit(carom_core ${group} -Oz)
endforeach()
carom_tune_unit(carom_scene_file io -Oz)
foreach(group engine physics)
  carom_tune_unit(carom_core ${group} -O2)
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

add_executable(golden EXCLUDE_FROM_ALL tests/portability/main.cpp)
carom_configure(golden)
target_include_directories(golden PRIVATE tests)
target_link_libraries(golden PRIVATE carom::core)
carom_link_for_web(golden)

include(cmake/web-lab.cmake OPTIONAL)
