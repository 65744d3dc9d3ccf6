#pragma once

#include <cstdint>
#include <vector>

#include "engine/core/image.hpp"
#include "engine/core/progress.hpp"
#include "engine/pipeline/result.hpp"

namespace blobscope {

/// The values under a component. NaN is left out; where nothing else is found, these are NaN too.
struct Intensity {
  double mean;
  double min;
  double max;
  /// The value of the largest magnitude, and the linear index of the first voxel that has it.
  double peak;
  std::uint64_t peak_voxel;
};

/// A row for each of the table's. The image has the labels' shape; a colour one gives its luminance.
std::vector<Intensity> measure_intensity(const Result& result, const Image& image,
                                         const Progress& progress = {});

/// The value at a component's first voxel, which under the `equal` rule is its class.
Value class_of(const Component& component, const Image& grey);

}  // namespace blobscope
