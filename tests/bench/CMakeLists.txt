find_package(benchmark REQUIRED)
find_package(hwy REQUIRED)

# Links only the engine, so that it can be copied to a bare GPU host.
add_executable(blobscope-label-bench label.cpp label_floor.cpp label_workload.cpp)
target_link_libraries(blobscope-label-bench PRIVATE blobscope_test_support benchmark::benchmark hwy::hwy)
if(BLOBSCOPE_CUDA)
  target_sources(blobscope-label-bench PRIVATE label_floor_gpu.cu)
  target_link_libraries(blobscope-label-bench PRIVATE CUDA::cudart_static)
endif()
add_dependencies(benchmarks blobscope-label-bench)

add_executable(blobscope-graph-bench graph.cpp)
target_link_libraries(blobscope-graph-bench PRIVATE blobscope_test_support benchmark::benchmark)
if(BLOBSCOPE_CUDA)
  target_sources(blobscope-graph-bench PRIVATE graph_plain.cu)
  target_link_libraries(blobscope-graph-bench PRIVATE CUDA::cudart_static)
endif()
add_dependencies(benchmarks blobscope-graph-bench)

add_executable(blobscope-trace-bench traces.cpp)
target_link_libraries(blobscope-trace-bench PRIVATE blobscope_engine)
add_dependencies(benchmarks blobscope-trace-bench)

if(BLOBSCOPE_FILES)
  add_executable(blobscope-load-bench load.cpp)
  target_link_libraries(blobscope-load-bench PRIVATE blobscope_io)
  add_dependencies(benchmarks blobscope-load-bench blobscope-cli)
endif()
