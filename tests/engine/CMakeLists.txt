find_package(hwy REQUIRED)

# Links only the engine, so that it can be copied to a bare GPU host.
blobscope_test(engine_test
  SOURCES
    algorithms_test.cpp
    blocks_test.cpp
    count_curve_test.cpp
    filters_test.cpp
    graph_pipeline_test.cpp
    graph_test.cpp
    histogram_test.cpp
    label_fixture.cpp
    label_jobs_test.cpp
    label_rules_test.cpp
    label_shapes_test.cpp
    measures_test.cpp
    pipeline_test.cpp
    refinement_test.cpp
    rule_test.cpp
    slabs_test.cpp
    slices_test.cpp
    stream_test.cpp
    trace_test.cpp
  LIBRARIES blobscope_test_support hwy::hwy
  PRECOMPILE gmock/gmock.h)
