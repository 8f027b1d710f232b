# The C API.

if(EMSCRIPTEN)
  include(cmake/web.cmake)
endif()
