#pragma once

#include <QRect>

#include "ui/render/programs.hpp"
#include "ui/render/slice_window.hpp"

namespace blobscope::ui {

/// Draws slices into a viewport that covers the whole window. It reads the layers while they hold every voxel
/// of the newest labeling, and otherwise fetches what is in sight. A slice is coloured in cells that are
/// fixed to the image and kept, so that a pan colours only those that come into sight.
class SlicePass {
 public:
  SlicePass(const Layers& layers, Programs& programs) : layers_(layers), programs_(programs) {}

  /// As `VolumePass::rehearse`.
  static void rehearse(const Layers& layers, Programs& programs);

  /// Colours the slice. `ratio` is the number of device pixels in one of the widget's, and the viewport holds
  /// this part of them.
  void update(SliceView view, const Workspace& workspace, QRect part, double ratio);
  void draw(Pane pane);

 private:
  /// All that a cell's colour depends on.
  struct Content {
    /// In the widget's coordinates.
    QSizeF image;
    QSizeF cell;
    std::int64_t slice = 0;
    bool windowed = false;
    std::uint64_t selection = 0;
    std::uint64_t colouring = 0;
    Look look;

    bool operator==(const Content&) const = default;
  };

  /// A pane's coloured cells, and where they lie.
  struct Sheet {
    std::optional<SliceWindow> window;
    std::optional<GridTexture> cells;
    Content content;
    /// The cells in sight, counted from the image's bottom left.
    QRect held;
    /// Of the first of those, in device pixels from the bottom left.
    QPointF corner;
    double ratio = 1;
    /// In normalised device coordinates. Empty if the slice is out of sight.
    QRectF place;
  };

  void colour(Sheet& sheet, const SliceView& view, const Workspace& workspace, const QRegion& missing);

  const Layers& layers_;
  Programs& programs_;
  std::array<Sheet, slice_panes.size()> sheets_;
};

}  // namespace blobscope::ui
