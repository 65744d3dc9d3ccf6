#pragma once

#include "engine/core/image.hpp"
#include "ui/model/appearance.hpp"
#include "ui/render/grid_texture.hpp"

namespace blobscope::ui {

/// The grey or colour image that lies under the components.
class ImageTexture {
 public:
  ImageTexture(const Image& image, const Grid& grid);

  /// Sends the next part of the image, so that a large one does not hold the window up.
  void load_more(const Image& image);
  bool is_loaded() const { return slices_sent_ == texture_.grid().size()[2]; }

  /// Fills a box of texels from these voxels.
  void write(const Voxel& first, const Voxel& size, const Image& image,
             std::span<const std::uint64_t> voxels);

  void bind() const { texture_.bind(); }
  /// Binds the texture, and sets what `image_colour` in common.glsl needs.
  void apply(Program& program, GreyWindow window) const;

 private:
  GridTexture texture_;
  /// The value that the shaders read as 1.
  double unit_value_;
  bool min_is_white_;
  std::int64_t slices_sent_ = 0;
};

}  // namespace blobscope::ui
