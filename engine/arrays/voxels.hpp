#pragma once

#include <cstdint>

#include "engine/core/image_view.hpp"
#include "engine/core/shared.hpp"

// What both devices do with single voxels of an array.
namespace blobscope::arrays {

/// In the whole batch.
constexpr std::int64_t voxels_in(const ImageView& view) { return view.shape.voxels() * view.batch; }

/// The stride of an axis of length 1 means nothing.
constexpr bool is_dense(const ImageView& view) {
  const Strides dense = dense_strides(view.shape, view.channels);
  const Strides& own = view.strides;
  return (view.channels == 1 || own.channel == dense.channel) && (view.shape.x == 1 || own.x == dense.x) &&
         (view.shape.y == 1 || own.y == dense.y) && (view.shape.z == 1 || own.z == dense.z) &&
         (view.batch == 1 || own.batch == dense.batch);
}

/// The first channel of the voxel with this linear index, which counts on through the batch.
template <class T>
BLOBSCOPE_SHARED const T* voxel_at(const ImageView& view, std::int64_t index) {
  const T* data = static_cast<const T*>(view.data);
  if (is_dense(view)) return data + index * view.channels;
  const std::int64_t row = index / view.shape.x;
  const std::int64_t slice = row / view.shape.y;
  return data + index % view.shape.x * view.strides.x + row % view.shape.y * view.strides.y +
         slice % view.shape.z * view.strides.z + slice / view.shape.z * view.strides.batch;
}

}  // namespace blobscope::arrays
