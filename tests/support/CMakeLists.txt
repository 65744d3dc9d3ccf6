add_library(blobscope_test_support STATIC flood_fill.cpp graphs.cpp patterns.cpp staged_job.cpp)
target_link_libraries(blobscope_test_support PUBLIC blobscope_engine)
