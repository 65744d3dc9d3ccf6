#pragma once

#include <QWidget>

#include "ui/graph/graph_document.hpp"
#include "ui/graph/graph_picture.hpp"

namespace blobscope::ui {

/// Shows the graph. Pictures are drawn in the background, and until the next is ready, the last is moved into
/// place.
class GraphCanvas : public QWidget {
  Q_OBJECT

 public:
  explicit GraphCanvas(GraphDocument& document);

  const GraphScene& scene() const { return scene_; }
  void set_palette(Palette palette);
  void show_dropped(bool shown);
  /// Fills the view with the selection, or else with all nodes.
  void zoom_to_selection();
  void reset();

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  void frame(const std::vector<bool>& labels);
  void redraw();

  GraphDocument& document_;
  GraphScene scene_;
  QImage picture_;
  QTransform to_picture_;
  QPointF last_point_;
  bool dragging_ = false;
  bool drawing_ = false;
  bool stale_ = false;
  Worker painter_;
};

}  // namespace blobscope::ui
