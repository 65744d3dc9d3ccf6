add_library(blobscope_test_support STATIC flood_fill.cpp graphs.cpp patterns.cpp staged_job.cpp)
target_link_libraries(blobscope_test_support PUBLIC blobscope_engine)

add_library(old_driver SHARED old_driver.cpp)
set_target_properties(old_driver PROPERTIES OUTPUT_NAME cuda SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY old-driver)
