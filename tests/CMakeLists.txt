find_package(GTest REQUIRED)
include(GoogleTest)

# blobscope_test(NAME SOURCES ... LIBRARIES ... [PRECOMPILE ...]) builds a GoogleTest program and registers its tests.
function(blobscope_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LIBRARIES;PRECOMPILE")
  add_executable(${name} ${test_SOURCES})
  target_link_libraries(${name} PRIVATE ${test_LIBRARIES} GTest::gmock GTest::gtest_main)
  target_compile_definitions(${name} PRIVATE BLOBSCOPE_DATASETS="${PROJECT_SOURCE_DIR}/datasets")
  if(test_PRECOMPILE)
    precompile(${name} ${test_PRECOMPILE})
  endif()
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600 LABELS ${name})
endfunction()

# blobscope_python_tests(FILE...) registers pytest files, which drive the programs in bin/ or the package.
function(blobscope_python_tests)
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  foreach(file IN LISTS ARGN)
    cmake_path(GET file STEM name)
    add_test(NAME ${name} COMMAND Python3::Interpreter -m pytest -q -rs -p no:cacheprovider
                                  ${CMAKE_CURRENT_SOURCE_DIR}/${file})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600 ENVIRONMENT
      "BLOBSCOPE_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY};PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support:${PROJECT_BINARY_DIR}/python")
  endforeach()
endfunction()

# What `./run bench` builds. Each benchmark program adds itself.
add_custom_target(benchmarks)

add_subdirectory(support)
add_subdirectory(engine)
add_subdirectory(bench)
if(BLOBSCOPE_PYTHON)
  add_subdirectory(python)
endif()
if(BLOBSCOPE_FILES)
  add_subdirectory(io)
  add_subdirectory(cli)
endif()
if(BLOBSCOPE_FILES AND BLOBSCOPE_WINDOW)
  add_subdirectory(ui)
endif()

# Built here too, so that it is checked with everything else.
add_executable(count_blobs ${PROJECT_SOURCE_DIR}/examples/count_blobs/count_blobs.cpp)
target_link_libraries(count_blobs PRIVATE blobscope_engine)
add_test(NAME example COMMAND count_blobs)
set_tests_properties(example PROPERTIES PASS_REGULAR_EXPRESSION "^4 at .0.5, 0.5.\n3 at .6.7, 1.0.\n1 at .4.0, 2.0.\n$")
