#pragma once

#include <QRect>

#include "ui/render/layers.hpp"

namespace blobscope::ui {

/// The part of a slice that is in sight, read from the full data at about a texel for each pixel. Its
/// textures wrap around, so a pan fetches only what comes into sight.
class SliceWindow {
 public:
  /// Every `step`th voxel along two axes of one slice.
  struct Lattice {
    std::array<int, 2> axes{};
    std::array<std::int64_t, 2> step{};
    /// The linear index of the slice's first voxel.
    std::int64_t first = 0;

    bool operator==(const Lattice&) const = default;
  };

  /// Both sides of `size` are powers of two.
  SliceWindow(const Image& image, QSize size);

  QSize size() const { return size_; }
  /// Makes these texels current. They must fit in `size`.
  void cover(QRect texels, const Lattice& lattice, const Document& document);
  /// After `Layers::apply`, puts its own textures in place of those.
  void apply(Program& program, const Workspace& workspace) const;

 private:
  /// Calls `send(corner, size, voxels)` for each part of `texels` that is not in `held`.
  template <class Send>
  void each_missing(QRect texels, QRect held, const Send& send) const;

  QSize size_;
  GridTexture labels_;
  ImageTexture image_;
  Shape shape_;
  Lattice lattice_;
  std::uint64_t serial_ = 0;
  QRect held_;
};

}  // namespace blobscope::ui
