# The outside project in this folder, built in both ways that users take Carom.

set(outside_dir ${CMAKE_CURRENT_BINARY_DIR}/package)

function(carom_test_outside_project name)
  add_test(NAME package.${name} COMMAND ${CMAKE_CTEST_COMMAND}
    --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/package ${outside_dir}/${name}
    --build-generator ${CMAKE_GENERATOR} --build-noclean
    --build-options -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} ${ARGN}
    --test-command outside)
  set_tests_properties(package.${name} PROPERTIES TIMEOUT 600 COST 100)
endfunction()

add_test(NAME package.install
         COMMAND ${CMAKE_COMMAND} --install ${carom_BINARY_DIR} --prefix ${outside_dir}/prefix)
set_tests_properties(package.install PROPERTIES FIXTURES_SETUP installed)

carom_test_outside_project(find_package -DCMAKE_PREFIX_PATH=${outside_dir}/prefix
                           -DPYTHON=${Python3_EXECUTABLE})
set_tests_properties(package.find_package PROPERTIES FIXTURES_REQUIRED installed
                                                     FIXTURES_SETUP built_outside)

carom_test_outside_project(scene_file -DCMAKE_PREFIX_PATH=${outside_dir}/prefix -DSCENE_FILE_ALONE=ON)
carom_test_outside_project(core -DCMAKE_PREFIX_PATH=${outside_dir}/prefix -DCORE_ALONE=ON)
set_tests_properties(package.scene_file package.core PROPERTIES FIXTURES_REQUIRED installed)

# The build of find_package also holds the games and the examples of the docs.
set(built ${outside_dir}/find_package)
add_test(NAME package.docs COMMAND ${built}/docs WORKING_DIRECTORY ${built}/docs_files)
add_test(NAME package.breakout_demo COMMAND ${built}/breakout/breakout --demo)
add_test(NAME package.merge_game COMMAND ${built}/merge/merge 600)
set_tests_properties(package.merge_game PROPERTIES PASS_REGULAR_EXPRESSION "^[1-9][0-9][0-9]+ merges")
add_test(NAME package.breakout_rules COMMAND ${built}/breakout_rules_test)
add_test(NAME package.breakout_terminal COMMAND Python3::Interpreter -B -m unittest breakout_terminal
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/package)
set_tests_properties(package.breakout_terminal PROPERTIES
                     ENVIRONMENT BREAKOUT=${built}/breakout/breakout)
set_tests_properties(package.docs package.breakout_demo package.breakout_rules package.merge_game
                     package.breakout_terminal PROPERTIES FIXTURES_REQUIRED built_outside TIMEOUT 120)

# Never built: it puts the games into compile_commands.json, where the lint finds their sources.
file(GLOB game_sources CONFIGURE_DEPENDS ${carom_SOURCE_DIR}/examples/*/*.cpp)
add_library(games_for_lint OBJECT EXCLUDE_FROM_ALL ${game_sources})
target_link_libraries(games_for_lint PRIVATE carom::law)

carom_test_outside_project(add_subdirectory -DCAROM_CHECKOUT=${carom_SOURCE_DIR})
