# The lab's page. It has no files on disk, so what would open those is never linked in.

include(cmake/lab-core.cmake)
carom_add_library(draw src/draw EXCLUDE /src/draw/charts/)
target_link_libraries(carom_draw PUBLIC carom_scene_file fmt::fmt)
target_link_libraries(carom_lab_core PUBLIC carom_draw)

carom_glob(bridge_sources apps/lab/web)
add_executable(lab-core ${bridge_sources})
carom_configure(lab-core)
target_link_libraries(lab-core PRIVATE carom_lab_core)
carom_link_for_web(lab-core)
target_link_options(lab-core PRIVATE --no-entry -sENVIRONMENT=worker -sMAXIMUM_MEMORY=1GB
  -sEXPORTED_FUNCTIONS=_lab_buffer,_lab_answer,_lab_numbers
  -sEXPORTED_RUNTIME_METHODS=HEAPU8,UTF8ToString)
foreach(part carom_draw carom_lab_core lab-core)
  set_target_properties(${part} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(${part} PRIVATE -Oz)
endforeach()

set(page ${carom_SOURCE_DIR}/apps/lab/web)
file(GLOB page_files CONFIGURE_DEPENDS ${page}/*.ts ${page}/*.css ${page}/*.html)
set(bundle ${CAROM_ESBUILD} --bundle --minify --format=esm --log-level=warning)
add_custom_command(OUTPUT ${CAROM_WEB_DIR}/index.html DEPENDS lab-core ${page_files}
  COMMAND ${bundle} lab=${page}/page.ts lab=${page}/lab.css lab-worker=${page}/worker.ts
          --external:./lab-core.mjs --outdir=${CAROM_WEB_DIR}
  COMMAND ${CAROM_ESBUILD} lab-core.mjs --minify --log-level=warning --outfile=${CAROM_WEB_DIR}/lab-core.mjs
  COMMAND ${CMAKE_COMMAND} -E copy lab-core.wasm ${page}/index.html ${CAROM_WEB_DIR})
add_custom_target(lab_page ALL DEPENDS ${CAROM_WEB_DIR}/index.html)
