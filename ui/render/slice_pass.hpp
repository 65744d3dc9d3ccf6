#pragma once

#include <QRect>

#include "ui/render/programs.hpp"
#include "ui/render/slice_window.hpp"

namespace blobscope::ui {

/// Draws slices into a viewport that covers the whole window. It reads the layers while they hold every voxel
/// of the newest labeling, and otherwise fetches what is in sight.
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
  /// A pane's coloured cells, and where they lie.
  struct Sheet {
    std::optional<SliceWindow> window;
    std::optional<GridTexture> cells;
    /// In device pixels, from the bottom left.
    QPointF corner;
    QSizeF cell;
    double ratio = 1;
    /// In normalised device coordinates. Empty if the slice is out of sight.
    QRectF place;
  };

  const Layers& layers_;
  Programs& programs_;
  std::array<Sheet, slice_panes.size()> sheets_;
};

}  // namespace blobscope::ui
