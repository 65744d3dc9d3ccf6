#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "engine/label/label.hpp"

namespace blobscope {

/// Bounds on what a pipeline takes, below those of the machine.
struct Limits {
  /// An image that needs more goes through the GPU in slabs.
  std::size_t gpu_bytes = SIZE_MAX;
  /// Bounds the table in host memory, before the filters. Past it, labeling throws TooManyPieces.
  std::size_t rows = SIZE_MAX;
};

inline std::size_t pixel_bytes(const ImageView& image) {
  return size_of(image.type) * static_cast<std::size_t>(image.channels);
}

/// The most host memory that an image takes while it is read and labeled, but for its table.
inline std::uint64_t labeling_bytes(const ImageView& image) {
  // The buffers of readers grow with what they are asked for. At worst, each voxel is a run.
  const std::size_t grey = image.channels == 1 ? 0 : std::clamp<std::size_t>(2 * size_of(image.type), 4, 8);
  const double voxel = 1.4 * static_cast<double>(pixel_bytes(image)) + static_cast<double>(grey) + 4 + 4;
  // The labels of narrow rows have no room for the planes of links.
  const auto [x, y, z] = image.shape;
  const std::int64_t words = (x + 63) / 64;
  const double row = voxel * static_cast<double>(x) + static_cast<double>(words * (x < 32 ? 124 : 20));
  return static_cast<std::uint64_t>(std::min(row * static_cast<double>(y * z), 0x1p62));
}

inline void require_rows_within(const Limits& limits, std::size_t rows) {
  if (rows > limits.rows) throw TooManyPieces("the table of its components does not fit in memory");
}

}  // namespace blobscope
