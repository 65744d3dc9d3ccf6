#pragma once

#include <QImage>
#include <QRect>
#include <QString>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "ui/model/view_layout.hpp"
#include "ui/render/volume_camera.hpp"

class vtkRenderWindow;

namespace blobscope::ui {

/// What one frame shows.
struct Frame : Views {
  /// Device pixels in one of the widget's.
  double ratio = 1;
  /// Nothing has moved for a moment, so slow drawing is in nobody's way.
  bool at_rest = true;
  /// The device pixels that the window holds, unless it holds them all.
  std::optional<QRect> part{};
};

/// How the labels reach the screen.
struct PaintPath {
  /// GL_RENDERER.
  QString renderer;
  bool interop = false;
  QString reason_for_upload;
  /// The 3D view shows only every nth voxel.
  std::int64_t reduction = 1;

  bool operator==(const PaintPath&) const = default;
};

/// Draws all the views into one VTK window. That window's OpenGL context must be current in every call
/// and on destruction. Failures throw Error.
class Scene {
 public:
  /// `ready` is called when the shaders are ready for a new image. No side of its textures exceeds
  /// `longest_side`.
  Scene(vtkRenderWindow& window, const Workspace& workspace, VolumeCamera& camera,
        std::function<void()> ready, int longest_side);
  ~Scene();

  /// Brings the textures up to date with the document. A large volume may take several calls at rest.
  void load(bool at_rest);
  /// After `load`, unless it is waiting, and before the window renders.
  void compose(const Frame& frame);
  /// Whether the frame has no 3D view. Then `draw_slices` can stand in for the window's render, and spare its
  /// copies of the picture.
  bool has_only_slices() const;
  /// Into the framebuffer that is bound.
  void draw_slices();
  /// Whether the 3D view is coarse or out of date, so that another frame at rest would improve it.
  bool is_unfinished() const;
  /// Whether nothing can be drawn until `ready`.
  bool is_waiting() const;

  /// Works for about one frame's time towards a picture that may be larger than the window. Once it can, it
  /// returns as much as the window holds from this corner on, and until then a null image.
  QImage piece(Frame frame, QPoint corner);
  /// The voxel that the 3D view shows at this point of the widget. None while a large volume is still being
  /// sent.
  std::optional<Voxel> pick(QPointF point);
  PaintPath paint_path() const;
  std::vector<std::uint32_t> read_labels_back() const;

 private:
  void take_on(const std::shared_ptr<const Image>& image);
  bool is_loaded() const;
  void compose_volume();

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace blobscope::ui
