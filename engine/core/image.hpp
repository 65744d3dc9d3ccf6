#pragma once

#include <cstddef>
#include <span>

#include "engine/core/geometry.hpp"
#include "engine/core/host_array.hpp"
#include "engine/core/image_view.hpp"

namespace blobscope {

/// Voxels in host memory, dense and with their channels interleaved, and what they mean.
class Image {
 public:
  /// Leaves the voxels unset. Throws Error if the shape is past the limits.
  Image(VoxelType type, Shape shape, int channels = 1);
  /// Borrows one dense image, which must outlive this one.
  explicit Image(const ImageView& dense);

  VoxelType type() const { return type_; }
  Shape shape() const { return shape_; }
  /// 1 for grey, 3 for red, green and blue.
  int channels() const { return channels_; }
  ImageView view() const { return {bytes_.data(), type_, shape_, channels_}; }

  std::span<std::byte> bytes() { return bytes_; }
  std::span<const std::byte> bytes() const { return bytes_; }

  /// `T` must be the image's type.
  template <class T>
  std::span<T> values() {
    return {reinterpret_cast<T*>(bytes_.data()), bytes_.size() / sizeof(T)};
  }
  template <class T>
  std::span<const T> values() const {
    return {reinterpret_cast<const T*>(bytes_.data()), bytes_.size() / sizeof(T)};
  }

  Geometry geometry;
  /// The file says that its values are labels.
  bool marked_as_labels = false;
  /// Low values are shown bright. This changes the display only.
  bool min_is_white = false;

 private:
  VoxelType type_;
  Shape shape_;
  int channels_;
  HostArray<std::byte> owned_;
  std::span<std::byte> bytes_;
};

}  // namespace blobscope
