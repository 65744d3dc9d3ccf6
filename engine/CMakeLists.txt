include(${PROJECT_SOURCE_DIR}/cmake/engine_libraries.cmake)

add_library(blobscope_engine STATIC
  arrays/array.cpp
  arrays/array_labeler.cpp
  arrays/host_passes.cpp
  arrays/regions.cpp
  blocks/grid.cpp
  blocks/groups.cpp
  blocks/lane.cpp
  blocks/merge.cpp
  blocks/packed_labels.cpp
  blocks/runs.cpp
  blocks/seam.cpp
  blocks/slab_labeler.cpp
  classic/algorithm.cpp
  classic/backend.cpp
  classic/trace/method.cpp
  classic/trace/presets.cpp
  classic/trace/record.cpp
  classic/trace/recorder.cpp
  classic/trace/replay.cpp
  classic/trace/runs.cpp
  classic/trace/timing.cpp
  classic/trace/trace.cpp
  core/geometry.cpp
  core/host_array.cpp
  core/image.cpp
  core/orientation.cpp
  core/rule.cpp
  graph/cpu_backend.cpp
  graph/graph.cpp
  label/label.cpp
  label/cpu/cpu_backend.cpp
  label/cpu/link.cpp
  label/cpu/measure.cpp
  label/cpu/pack.cpp
  label/cpu/paint.cpp
  measure/columns.cpp
  measure/contacts.cpp
  measure/count_curve.cpp
  measure/count_curve_cpu.cpp
  measure/filters.cpp
  measure/form.cpp
  measure/grey.cpp
  measure/histogram.cpp
  measure/intensity.cpp
  measure/label_scan.cpp
  measure/labels_at.cpp
  measure/regrid.cpp
  measure/segmentation.cpp
  measure/slices.cpp
  measure/value_survey.cpp
  pipeline/choices.cpp
  pipeline/graph_pipeline.cpp
  pipeline/label_volume.cpp
  pipeline/pipeline.cpp
  pipeline/refinement.cpp
  pipeline/station.cpp
  stream/forms.cpp
  stream/label_slabs.cpp
  stream/plan.cpp
  stream/resolve.cpp
  stream/rows.cpp
  stream/scratch_file.cpp
  stream/sieve.cpp
  stream/stored_labels.cpp
  stream/stream.cpp
  stream/survey.cpp)
add_sources_in(blobscope_engine measure/definitions)
target_include_directories(blobscope_engine PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:include/blobscope>)
target_compile_features(blobscope_engine PUBLIC cxx_std_20)
target_compile_definitions(blobscope_engine PUBLIC BLOBSCOPE_CUDA=$<BOOL:${BLOBSCOPE_CUDA}>)
target_link_libraries(blobscope_engine PUBLIC TBB::tbb PRIVATE $<BUILD_LOCAL_INTERFACE:Eigen3::Eigen> hwy::hwy)
# Wider vectors than AVX2's gain nothing on work that memory bounds, and each target costs build time.
target_compile_definitions(blobscope_engine PRIVATE "HWY_DISABLED_TARGETS=((HWY_AVX2-1)|HWY_SSSE3)")

precompile(blobscope_engine)

if(BLOBSCOPE_CUDA)
  target_sources(blobscope_engine PRIVATE
    arrays/card.cpp
    arrays/gpu_copies.cu
    arrays/gpu_intensity.cu
    arrays/gpu_sums.cu
    blocks/gpu_runs.cu
    classic/gpu_backend.cu
    graph/cuda_backend.cu
    label/cuda/add_pieces.cu
    label/cuda/cuda_backend.cpp
    label/cuda/ferry.cpp
    label/cuda/label_tiles.cu
    label/cuda/merge_seams.cu
    label/cuda/pack_pairs.cu
    label/cuda/paint.cu
    label/cuda/rank_roots.cu
    label/cuda/renumber.cu
    label/cuda/runtime.cpp
    label/cuda/tile_choice.cpp
    measure/count_curve_gpu.cu)
  target_link_libraries(blobscope_engine PRIVATE CUDA::cudart_static)
else()
  target_sources(blobscope_engine PRIVATE arrays/absent.cpp label/cuda/absent.cpp)
endif()
