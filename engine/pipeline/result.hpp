#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>

#include "engine/core/component.hpp"
#include "engine/core/connectivity.hpp"
#include "engine/core/rule.hpp"
#include "engine/pipeline/label_volume.hpp"

namespace blobscope {

struct Measurements;

/// A table that is not in memory.
struct StoredTable {
  std::uint32_t rows = 0;
  /// Hands over the rows a part at a time, in order, with the measures that were taken for them.
  std::function<void(const std::function<void(const Measurements&)>&)> for_each_part;
};

/// The components of an image, after the filters. It never changes, and is cheap to copy.
struct Result {
  std::shared_ptr<const LabelVolume> labels;
  std::shared_ptr<const ComponentTable> table;
  /// The rule and connectivity that the settings came to.
  Rule rule;
  Connectivity connectivity = Connectivity::c8;
  /// In all components.
  std::uint64_t voxels = 0;
  /// The time that labeling, measuring and filtering took.
  std::chrono::duration<double, std::milli> elapsed{};
  /// The GPU made the labels slab by slab, so they do not lie there.
  bool passed_through_gpu = false;
  /// Each slice was labeled as a 2D image; see engine/measure/slices.hpp.
  bool slices = false;
  /// Only engine/stream sets this, in place of `table`.
  std::shared_ptr<const StoredTable> stored_table{};

  std::uint32_t count() const {
    return table ? static_cast<std::uint32_t>(table->size()) : stored_table->rows;
  }
  /// The one that made the labels.
  Device device() const { return passed_through_gpu ? Device::cuda : labels->device(); }
  double foreground_fraction() const {
    return static_cast<double>(voxels) / static_cast<double>(labels->shape().voxels());
  }
};

}  // namespace blobscope
