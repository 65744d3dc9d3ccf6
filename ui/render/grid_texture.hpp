#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "engine/core/error.hpp"
#include "ui/render/gl.hpp"
#include "ui/render/grid.hpp"

namespace blobscope::ui {

struct TexelFormat {
  GLenum internal;
  GLenum layout;
  GLenum type;
};

class OutOfTextureMemory : public Error {
 public:
  OutOfTextureMemory() : Error("there is not enough graphics memory to show the image") {}
};

/// A texel for each voxel of a grid: a 3D texture, or for a picture a 2D one, whose sides may be longer.
class GridTexture : public Texture {
 public:
  GridTexture(const Grid& grid, TexelFormat format, TextureUnit unit);

  const Grid& grid() const { return grid_; }

  /// As many of the slices from this one on as can be sent in about one frame.
  std::int64_t slab_from(std::int64_t slice) const {
    const Voxel size = grid_.size();
    // Of a reduced grid, whole rows are read.
    return std::clamp<std::int64_t>((1 << 24) / (grid_.shape.x * size[1]), 1, size[2] - slice);
  }

  /// `texels` is dense, and of the given size.
  void write(const Voxel& first, const Voxel& size, const void* texels);

  /// Fills these slices a few rows at a time. `read(first, out)` fetches voxels from that linear index on.
  template <class T, class Read>
  void fill(std::int64_t first_slice, std::int64_t slices, std::int64_t channels, Read read) {
    const Voxel size = grid_.size();
    const std::int64_t row_length = size[0] * channels;
    const std::int64_t most_rows = std::clamp<std::int64_t>((1 << 22) / row_length, 1, size[1]);
    std::vector<T> rows(most_rows * row_length);
    std::vector<T> whole_row(grid_.is_reduced() ? grid_.shape.x * channels : 0);
    for (std::int64_t z = first_slice; z < first_slice + slices; ++z) {
      for (std::int64_t y = 0; y < size[1]; y += most_rows) {
        const std::int64_t count = std::min(most_rows, size[1] - y);
        const auto start_of = [&](std::int64_t row) {
          return linear_index({0, (y + row) * grid_.step[1], z * grid_.step[2]}, grid_.shape);
        };
        if (!grid_.is_reduced()) read(start_of(0), std::span(rows).first(count * row_length));
        for (std::int64_t row = 0; grid_.is_reduced() && row < count; ++row) {
          read(start_of(row), std::span(whole_row));
          for (std::int64_t x = 0; x < size[0]; ++x) {
            std::copy_n(&whole_row[x * grid_.step[0] * channels], channels,
                        &rows[row * row_length + x * channels]);
          }
        }
        write({0, y, z}, {size[0], count, 1}, rows.data());
      }
    }
  }

 private:
  Grid grid_;
  TexelFormat format_;
};

}  // namespace blobscope::ui
