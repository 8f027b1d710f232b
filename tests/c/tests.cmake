# The C API as a user gets it: installed, and found by pkg-config.

add_test(NAME c.installed COMMAND Python3::Interpreter -B -m unittest installed
         WORKING_DIRECTORY ${CMAKE_CURRENT_LIST_DIR})
set_tests_properties(c.installed PROPERTIES FIXTURES_REQUIRED installed TIMEOUT 120
                     ENVIRONMENT CAROM_LIBDIR=${outside_dir}/prefix/${CMAKE_INSTALL_LIBDIR})
