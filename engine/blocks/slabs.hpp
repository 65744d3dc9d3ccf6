#pragma once

#include "engine/blocks/seam.hpp"

// A slab is a block of whole layers: a volume's slices, or a 2D image's rows. Its voxels follow each other in
// memory and in files.
namespace blobscope::blocks {

/// How an image falls into layers.
struct Layers {
  explicit Layers(Shape image)
      : whole(image), axis(image.dimensions() - 1), count(image[axis]), voxels(image.voxels() / count) {}

  Box box(std::int64_t first, std::int64_t layers) const {
    Box slab{{}, {whole.x, whole.y, whole.z}};
    slab.begin[axis] = first;
    slab.end[axis] = first + layers;
    return slab;
  }

  /// Of a dense image that has layers of this shape.
  ImageView view(const ImageView& image, std::int64_t first, std::int64_t layers) const {
    const auto bytes = first * voxels * image.channels * static_cast<std::int64_t>(size_of(image.type));
    return {static_cast<const std::byte*>(image.data) + bytes, image.type, box(0, layers).shape(),
            image.channels};
  }

  /// The seam before the slab that starts at this layer.
  Seam seam(std::int64_t first) const { return {axis, box(first - 1, 2)}; }

  Shape whole;
  int axis;
  std::int64_t count;
  /// In each.
  std::int64_t voxels;
};

}  // namespace blobscope::blocks
