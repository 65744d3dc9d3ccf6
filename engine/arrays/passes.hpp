#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/arrays/voxels.hpp"
#include "engine/core/device_buffer.hpp"
#include "engine/measure/binning.hpp"
#include "engine/measure/intensity.hpp"
#include "engine/measure/value_survey.hpp"

// Passes over arrays that are not empty. Those on the GPU are complete on return.
namespace blobscope::arrays {

void copy_dense_on_host(const ImageView& view, void* out);

/// What the passes on one GPU keep for the next.
struct GpuMemory {
  DeviceBuffer scratch;
  /// Pinned host memory that kernels write to, which spares a copy.
  std::shared_ptr<void> report;
};

/// Where a pass runs.
struct Gpu {
  /// A cudaStream_t.
  void* stream = nullptr;
  GpuMemory* memory = nullptr;
};

void copy_dense(const Gpu& gpu, const ImageView& view, void* out);
void copy_luminance(const Gpu& gpu, const ImageView& colour, void* out);
/// Copies the grey values at these linear indices to the host.
void pick(const Gpu& gpu, const ImageView& grey, std::span<const std::uint64_t> voxels, void* out);
ValueSurvey survey(const Gpu& gpu, const ImageView& grey);
ValueSpan span_of(const Gpu& gpu, const ImageView& grey);
void count_values(const Gpu& gpu, const ImageView& grey, Histogram& histogram);
/// Without `find_peaks`, only the mean and the extremes hold.
std::vector<Intensity> measure_intensity(const Gpu& gpu, const Result& result, const ImageView& grey,
                                         bool find_peaks);

}  // namespace blobscope::arrays
