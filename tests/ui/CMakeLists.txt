find_package(Qt6 REQUIRED COMPONENTS Test)

blobscope_test(model_test SOURCES model_test.cpp workspace_test.cpp LIBRARIES blobscope_model Qt6::Test)
if(CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
  target_sources(model_test PRIVATE qt_hand_overs.cpp)
  set_source_files_properties(qt_hand_overs.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=thread)
  file(READ qt_hand_overs.cpp source)
  string(REGEX MATCHALL "_ZN[A-Za-z0-9_]+" symbols "${source}")
  list(TRANSFORM symbols PREPEND LINKER:--wrap=)
  target_link_options(model_test PRIVATE ${symbols})
endif()
if(NOT BLOBSCOPE_WIDGETS)
  return()
endif()

add_library(blobscope_driver STATIC driver.cpp nifti.cpp)
target_link_libraries(blobscope_driver PUBLIC blobscope_widgets)

blobscope_test(window_test
  SOURCES
    cancelling_test.cpp
    editing_test.cpp
    failures_test.cpp
    files_test.cpp
    graphs_test.cpp
    jobs_test.cpp
    keep_libraries.cpp
    labeling_test.cpp
    large_images_test.cpp
    learn_test.cpp
    monkey.cpp
    outputs_test.cpp
    random_actions_test.cpp
    views_test.cpp
    window_fixture.cpp
  LIBRARIES blobscope_driver blobscope_test_support Qt6::Test
  PRECOMPILE gmock/gmock.h QTest QtWidgets)
add_dependencies(window_test blobscope-cli)
if(BLOBSCOPE_CUDA)
  add_library(blobscope_lose_gpu STATIC lose_gpu.cu)
  target_link_libraries(blobscope_lose_gpu PRIVATE blobscope_engine)
  target_link_libraries(window_test PRIVATE blobscope_lose_gpu)
  add_dependencies(window_test old_driver)
  target_compile_definitions(window_test PRIVATE BLOBSCOPE_OLD_DRIVER="$<TARGET_FILE_DIR:old_driver>")
endif()

add_test(NAME screenshot
  COMMAND sh -c "rm -f \"$2\" && \"$0\" \"$1\" --intensity \"$1\" --screenshot \"$2\" && test -s \"$2\""
          $<TARGET_FILE:blobscope> ${PROJECT_SOURCE_DIR}/datasets/coins.png ${CMAKE_CURRENT_BINARY_DIR}/screenshot.png)
# The program itself does unload Mesa; see keep_libraries.cpp.
set_tests_properties(screenshot PROPERTIES TIMEOUT 600 ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)

add_test(NAME no_opengl COMMAND blobscope --screenshot ${CMAKE_CURRENT_BINARY_DIR}/no_opengl.png)
set_tests_properties(no_opengl PROPERTIES TIMEOUT 60 ENVIRONMENT "QT_QPA_PLATFORM=minimal"
  PASS_REGULAR_EXPRESSION "software renderer is tried.*the display has no OpenGL: install")

add_executable(blobscope-window-bench
  ../bench/window.cpp
  ../bench/window_frames.cpp
  ../bench/window_graph.cpp
  ../bench/window_resample.cpp
  ../bench/window_table.cpp)
target_link_libraries(blobscope-window-bench PRIVATE blobscope_driver)
add_dependencies(benchmarks blobscope-window-bench)

add_executable(blobscope-slide-bench ../bench/slides.cpp)
target_link_libraries(blobscope-slide-bench PRIVATE blobscope_widgets)
add_dependencies(benchmarks blobscope-slide-bench)
