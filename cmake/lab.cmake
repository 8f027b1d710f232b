# carom_lab_canvas  pictures through Qt, fully optimised
# carom_lab_ui      the window and the exporter
# carom-lab         the program

find_package(Qt6 6.2 REQUIRED COMPONENTS Widgets)

# Qt's headers take most of the compile time, so targets set up by this share one precompiled copy.
function(carom_configure_qt target)
  carom_configure(${target})
  target_include_directories(${target} PRIVATE ${carom_SOURCE_DIR}/apps/lab)
  target_compile_options(${target} PRIVATE -fPIC $<$<CONFIG:Release>:-O1>)
  target_link_libraries(${target} PRIVATE carom_lab_core Qt6::Widgets)
endfunction()

set(carom_qt_headers <QtWidgets> <cmath> <filesystem> <functional> <optional> <variant>)

carom_glob(canvas_sources apps/lab/qt/canvas)
add_library(carom_lab_canvas STATIC ${canvas_sources})
carom_configure(carom_lab_canvas)
target_include_directories(carom_lab_canvas PUBLIC apps/lab)
target_link_libraries(carom_lab_canvas PUBLIC carom_draw Qt6::Widgets)

carom_glob(ui_sources apps/lab/qt/export apps/lab/qt/window)
add_library(carom_lab_ui STATIC ${ui_sources})
carom_configure_qt(carom_lab_ui)
target_link_libraries(carom_lab_ui PUBLIC carom_lab_canvas carom_lab_core)

add_executable(carom_lab apps/lab/qt/main.cpp)
carom_configure_qt(carom_lab)
target_link_libraries(carom_lab PRIVATE carom_lab_ui carom_command)
set_target_properties(carom_lab PROPERTIES OUTPUT_NAME carom-lab)

if(CAROM_PRECOMPILE)
  target_precompile_headers(carom_lab_ui PRIVATE ${carom_qt_headers})
  target_precompile_headers(carom_lab REUSE_FROM carom_lab_ui)
endif()
