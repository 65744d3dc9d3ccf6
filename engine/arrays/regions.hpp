#pragma once

#include <optional>
#include <set>
#include <vector>

#include "engine/arrays/array.hpp"
#include "engine/label/label.hpp"
#include "engine/measure/columns.hpp"

namespace blobscope::arrays {

/// Measures a label map from anywhere. A region is all voxels of one nonzero value, connected or not.
struct RegionJob {
  /// One grey image.
  Array labels;
  /// Decides the number of dimensions, and the Euler number.
  Connectivity connectivity = Connectivity::c8;
  /// Those that will be read.
  std::set<Measure> measures{};
  /// Of the same shape, on the same device.
  std::optional<Array> intensity{};
  /// Scratch on that device, with room for a label for each voxel.
  std::uint32_t* pieces = nullptr;
  Geometry geometry{};
};

struct Regions {
  /// Each row's value in the label map, rising.
  std::vector<Value> values;
  Measurements measurements;
};

/// The labeler's device is the labels'. Throws UsageError if a label is not a whole number.
Regions measure_regions(const RegionJob& job, Labeler& labeler);

}  // namespace blobscope::arrays
