#pragma once

#include <QVTKOpenGLNativeWidget.h>

#include <QTimer>
#include <functional>
#include <limits>
#include <optional>

#include "ui/render/scene.hpp"

namespace blobscope::ui {

/// All the views, in one widget: one OpenGL context, and one render a frame.
class Canvas : public QVTKOpenGLNativeWidget {
  Q_OBJECT

 public:
  /// The steps of a frame, for benchmarks.
  enum class Stage { begun, loaded, cast, rendered, drawn };

  explicit Canvas(const Workspace& workspace);
  ~Canvas() override;

  const Workspace& workspace() const { return workspace_; }
  /// Changes whenever the views do.
  std::uint64_t revision() const { return revision_; }
  Views views() const { return layout_.views(size()); }
  const PaintPath& paint_path() const { return paint_path_; }
  /// Why nothing can be drawn, or else empty.
  const QString& failure() const { return failure_; }
  /// Whether all that has changed has been drawn, at full quality.
  bool is_finished() const { return finished_; }

  /// Each of these asks for a new frame.
  ViewLayout& change_layout();
  VolumeCamera& change_camera();
  void reset_views();
  void zoom_to_selection();
  void set_pointer(std::optional<QPointF> pointer);

  /// The voxel that the 3D view shows at this point.
  std::optional<Voxel> pick(QPointF point);
  /// Keeps the last frame on show, while the pieces of a figure are drawn in its place.
  void hold(bool held);
  /// As `Scene::piece`, with `ratio` pixels for each of the widget's. Throws Error.
  QImage piece_of_figure(double ratio, QPoint corner);
  void caption(QImage& figure) const;
  std::vector<std::uint32_t> read_labels_back();
  /// For tests, before the first image: takes textures to be no longer than this.
  void limit_textures(int longest_side) { longest_side_ = longest_side; }

 Q_SIGNALS:
  void paint_path_changed();
  void reached(blobscope::ui::Canvas::Stage stage);

 protected:
  bool event(QEvent* event) override;
  void paintGL() override;
  void cleanupContext() override;

 private:
  void invalidate();
  /// `stale` says that the scene has changed, and not just what lies over it.
  void request_frame(bool stale = false);
  void draw_ahead();
  bool is_at_rest() const { return !rest_.isActive() && !workspace_.document.is_labeling(); }
  void render_scene();
  void clear();
  void paint_over(const std::function<void(QPainter&)>& paint);
  /// What is drawn while no image is open. It starts VTK and compiles its shaders and Qt's.
  void warm_up();

  const Workspace& workspace_;
  ViewLayout layout_;
  VolumeCamera camera_;
  std::optional<Scene> scene_;
  PaintPath paint_path_;
  QString failure_;
  std::optional<QPointF> pointer_;
  /// Runs while things are moving.
  QTimer rest_;
  /// Something has changed since the last render.
  bool stale_ = true;
  bool finished_ = false;
  bool requested_ = false;
  int longest_side_ = std::numeric_limits<int>::max();
  std::uint64_t revision_ = 0;
};

}  // namespace blobscope::ui
