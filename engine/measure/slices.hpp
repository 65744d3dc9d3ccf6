#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/core/component.hpp"
#include "engine/core/image_view.hpp"
#include "engine/pipeline/result.hpp"

// For a volume whose slices are labeled as 2D images. Its labels run on from slice to slice, so that each has
// one row of the table; users see each slice numbered from 1.
namespace blobscope {

constexpr Shape shape_of_slice(Shape volume) { return {volume.x, volume.y}; }

constexpr ImageView as_batch_of_slices(ImageView volume) {
  volume.batch = volume.shape.z;
  volume.strides.batch = volume.strides.z;
  volume.shape.z = 1;
  return volume;
}

/// Moves the components of such a batch, `counts` for each slice, to their places in the volume.
void stack_slices(ComponentTable& table, std::span<const std::uint32_t> counts, Shape volume);

constexpr std::uint32_t slice_of(const Component& component) { return component.min[2]; }

/// From 1.
std::uint32_t number_in_slice(const ComponentTable& table, std::size_t row);

/// The number of components in each slice.
std::vector<std::uint32_t> counts_by_slice(const Result& result);

/// The labels as users see them, given those counts.
std::shared_ptr<const LabelVolume> numbered_by_slice(const std::shared_ptr<const LabelVolume>& labels,
                                                     std::vector<std::uint32_t> counts);

}  // namespace blobscope
