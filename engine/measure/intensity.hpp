#pragma once

#include <cstdint>
#include <limits>
#include <span>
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

/// Of a part of a component. Its mean is still the sum, and parts add up in any order.
struct IntensitySum : Intensity {
  static constexpr double none = std::numeric_limits<double>::quiet_NaN();

  IntensitySum() : Intensity{0, none, none, none, 0} {}
  void add(const IntensitySum& part);

  std::uint64_t count = 0;
};

/// The two steps of `measure_intensity`.
std::vector<IntensitySum> sum_intensity(const Result& result, const Image& image,
                                        const Progress& progress = {});
std::vector<Intensity> intensities_of(std::span<const IntensitySum> sums, const ComponentTable& table);

/// The value at a component's first voxel, which under the `equal` rule is its class.
Value class_of(const Component& component, const Image& grey);

}  // namespace blobscope
