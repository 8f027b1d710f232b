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

carom_test_outside_project(find_package -DCMAKE_PREFIX_PATH=${outside_dir}/prefix)
set_tests_properties(package.find_package PROPERTIES FIXTURES_REQUIRED installed)

carom_test_outside_project(add_subdirectory -DCAROM_CHECKOUT=${carom_SOURCE_DIR})
