#include "engine/core/image.hpp"

#include <format>

#include "engine/core/error.hpp"

namespace blobscope {

Image::Image(VoxelType type, Shape shape, int channels) : type_(type), shape_(shape), channels_(channels) {
  if (channels < 1 || channels > max_channels) {
    throw Error(std::format("an image has 1 to {} channels, not {}", max_channels, channels));
  }
  std::size_t bytes = size_of(type) * static_cast<std::size_t>(channels);
  for (const std::int64_t length : {shape.x, shape.y, shape.z}) {
    if (length < 1 || length > max_axis_length || __builtin_mul_overflow(bytes, length, &bytes)) {
      throw Error(std::format("an image cannot have the shape {}x{}x{}", shape.x, shape.y, shape.z));
    }
  }
  owned_.reset(bytes);
  bytes_ = owned_;
}

Image::Image(const ImageView& dense)
    : type_(dense.type),
      shape_(dense.shape),
      channels_(dense.channels),
      bytes_(static_cast<std::byte*>(const_cast<void*>(dense.data)),
             static_cast<std::size_t>(shape_.voxels() * channels_) * size_of(type_)) {}

}  // namespace blobscope
