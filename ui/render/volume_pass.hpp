#pragma once

#include <QMatrix4x4>
#include <QOpenGLBuffer>
#include <QSize>
#include <optional>

#include "ui/render/layers.hpp"
#include "ui/render/programs.hpp"

namespace blobscope::ui {

/// Where the 3D view is seen from. Voxel i covers the positions from i to i + 1.
struct VolumeView {
  QSize pixels;
  QMatrix4x4 voxel_to_eye;
  QMatrix4x4 eye_to_clip;

  bool operator==(const VolumeView&) const = default;
};

/// Casts rays through the labels into a picture, which is kept until something that it shows changes.
/// Compute shaders do the work, as data-centre GPUs run fragment shaders on only a few of their cores.
class VolumePass {
 public:
  /// A picture of more than `rays_a_frame` pixels is first made coarsely, and then refined in bands.
  VolumePass(const Layers& layers, Programs& programs, std::int64_t rays_a_frame);

  /// Runs the compute shaders once, to no effect. A driver may compile them only then, for the textures at
  /// hand.
  static void rehearse(const Layers& layers, Programs& programs);

  /// The first step for a new labeling, which `update` takes otherwise. Returns whether it was due.
  bool find_occupied_bricks(const Workspace& workspace);
  void update(const VolumeView& view, const Workspace& workspace, bool may_refine);
  bool has_picture() const { return picture_.has_value(); }
  bool is_refined() const { return refined_rows_ >= shown_.view.pixels.height(); }
  /// Draws the picture and its depth at this place, in normalised device coordinates.
  void draw(const QRectF& place);
  /// The voxel that a pixel shows, counted from the bottom left.
  std::optional<Voxel> pick(QPoint pixel, const Workspace& workspace);

 private:
  /// All that the picture depends on.
  struct Content {
    VolumeView view;
    std::uint64_t serial = 0;
    std::uint64_t selection = 0;
    std::uint64_t colouring = 0;
    bool isolate = false;
    GreyWindow window;
    /// The texels that the cut leaves, inclusive.
    Voxel low{};
    Voxel high{};

    bool operator==(const Content&) const = default;
  };

  Content content_of(const VolumeView& view, const Workspace& workspace) const;
  void cast(const Workspace& workspace, QRect pixels, int stride);

  const Layers& layers_;
  Programs& programs_;
  std::int64_t rays_a_frame_;
  GridTexture bricks_;
  std::uint64_t serial_of_bricks_ = 0;
  std::optional<GridTexture> picture_;
  QOpenGLBuffer picked_;
  Content shown_;
  int refined_rows_ = 0;
};

}  // namespace blobscope::ui
