#include "ui/render/image_texture.hpp"

#include <tbb/parallel_for.h>

#include <array>
#include <cstdint>
#include <type_traits>

namespace blobscope::ui {
namespace {

/// Small whole numbers keep their size on the GPU, and all else becomes float.
template <class T>
using Texel = std::conditional_t<sizeof(T) <= 2 && !std::is_same_v<T, std::int8_t>, T, float>;

struct Encoding {
  GLenum grey;
  GLenum colour;
  GLenum type;
  double unit_value;
};

Encoding encoding_of(VoxelType type) {
  if (type == VoxelType::u8) return {GL_R8, GL_RGBA8, GL_UNSIGNED_BYTE, 255};
  if (type == VoxelType::u16) return {GL_R16, GL_RGBA16, GL_UNSIGNED_SHORT, 65535};
  if (type == VoxelType::i16) return {GL_R16_SNORM, GL_RGBA16_SNORM, GL_SHORT, 32767};
  return {GL_R32F, GL_RGBA32F, GL_FLOAT, 1};
}

TexelFormat format_of(const Image& image) {
  const Encoding encoding = encoding_of(image.type());
  const std::array<GLenum, max_channels> layouts{GL_RED, GL_RG, GL_RGB, GL_RGBA};
  return {image.channels() >= 3 ? encoding.colour : encoding.grey, layouts.at(image.channels() - 1),
          encoding.type};
}

}  // namespace

ImageTexture::ImageTexture(const Image& image, const Grid& grid)
    : texture_(grid, format_of(image), image_unit),
      unit_value_(encoding_of(image.type()).unit_value),
      min_is_white_(image.min_is_white) {
  if (image.channels() < 3) {
    const std::array<GLint, 4> grey{GL_RED, GL_RED, GL_RED, GL_ONE};
    gl().glTexParameteriv(texture_.target(), GL_TEXTURE_SWIZZLE_RGBA, grey.data());
  }
}

void ImageTexture::load_more(const Image& image) {
  if (is_loaded()) return;
  const std::int64_t slab = texture_.slab_from(slices_sent_);
  visit_voxel_type(image.type(), [&]<class T>(T) {
    texture_.fill<Texel<T>>(
        slices_sent_, slab, image.channels(), [&](std::int64_t first, std::span<Texel<T>> out) {
          std::ranges::transform(image.values<T>().subspan(first * image.channels(), out.size()), out.begin(),
                                 [](T value) { return static_cast<Texel<T>>(value); });
        });
  });
  slices_sent_ += slab;
}

void ImageTexture::write(const Voxel& first, const Voxel& size, const Image& image,
                         std::span<const std::uint64_t> voxels) {
  visit_voxel_type(image.type(), [&]<class T>(T) {
    const auto channels = static_cast<std::size_t>(image.channels());
    HostArray<Texel<T>> texels(voxels.size() * channels);
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, voxels.size(), 1 << 14), [&](const auto& range) {
      for (std::size_t channel = 0; channel < channels; ++channel) {
        const T* values = image.values<T>().data() + channel;
        for (std::size_t index = range.begin(); index < range.end(); ++index) {
          texels[index * channels + channel] = static_cast<Texel<T>>(values[voxels[index] * channels]);
        }
      }
    });
    texture_.write(first, size, texels.data());
  });
}

void ImageTexture::apply(Program& program, GreyWindow window) const {
  if (min_is_white_) std::swap(window.low, window.high);
  texture_.bind();
  program.setUniformValue("black", static_cast<float>(window.low / unit_value_));
  program.setUniformValue("contrast", static_cast<float>(unit_value_ / (window.high - window.low)));
}

}  // namespace blobscope::ui
