#include "ui/graph/graph_canvas.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>
#include <cmath>

#include "ui/widgets/dialogs.hpp"

namespace blobscope::ui {

GraphCanvas::GraphCanvas(GraphDocument& document) : document_(document) {
  setObjectName("graph");
  setMinimumSize(240, 200);
  setAttribute(Qt::WA_OpaquePaintEvent);
  setFocusPolicy(Qt::ClickFocus);
  const auto follow = [this] {
    scene_.graph = document_.network()->graph;
    scene_.grouping = document_.grouping();
    scene_.places = document_.places();
    scene_.selection = document_.selection();
  };
  connect(&document, &GraphDocument::placed, this, [this, follow] {
    follow();
    picture_ = {};
    reset();
  });
  for (const auto signal : {&GraphDocument::grouped, &GraphDocument::chosen}) {
    connect(&document, signal, this, [this, follow] {
      follow();
      redraw();
    });
  }
}

void GraphCanvas::set_palette(Palette palette) {
  if (std::exchange(scene_.palette, palette) != palette) redraw();
}

void GraphCanvas::show_dropped(bool shown) {
  scene_.shows_dropped = shown;
  redraw();
}

void GraphCanvas::zoom_to_selection() { frame(scene_.selection); }

void GraphCanvas::reset() {
  scene_.camera = {};
  frame({});
}

void GraphCanvas::frame(const std::vector<bool>& labels) {
  scene_.size = size();
  QPolygonF chosen;
  for (std::size_t node = 0; const QPointF point : scene_.projected()) {
    if (labels.empty() || labels[scene_.grouping->result.labels[node]]) chosen << point;
    ++node;
  }
  GraphCamera& camera = scene_.camera;
  const QRectF box = chosen.boundingRect();
  const double share = std::max(box.width() / width(), box.height() / height());
  camera.centre = camera.to_view(size()).inverted().map(box.center());
  if (share > 0) camera.reach = std::max(camera.reach * share * (labels.empty() ? 1.1 : 1.4), 1e-4);
  redraw();
}

void GraphCanvas::redraw() {
  update();
  stale_ = drawing_;
  if (drawing_ || !scene_.graph) return;
  drawing_ = true;
  const Progress work = document_.activities().begin("Drawing…", std::chrono::seconds(1));
  painter_.run(
      [scene = scene_, ratio = devicePixelRatioF()] { return scene.picture(ratio); },
      [this, work, places = scene_.places, to_picture = scene_.camera.to_view(scene_.size)](auto& outcome) {
        drawing_ = false;
        try {
          if (places == scene_.places) picture_ = outcome.get();
          to_picture_ = to_picture;
        } catch (const std::exception& error) {
          report(*window(), QString("The graph could not be drawn: ") + error.what());
        }
        stale_ ? redraw() : update();
        document_.activities().end(work);
      });
}

void GraphCanvas::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  painter.fillRect(rect(), QColor(ground_rgb));
  painter.setTransform(to_picture_.inverted() * scene_.camera.to_view(size()));
  painter.drawImage(0, 0, picture_);
}

void GraphCanvas::resizeEvent(QResizeEvent*) {
  scene_.size = size();
  redraw();
}

bool GraphCanvas::event(QEvent* event) {
  if (event->type() != QEvent::ToolTip) return QWidget::event(event);
  const auto& help = *static_cast<QHelpEvent*>(event);
  QString text;
  if (const auto node = scene_.node_at(help.pos())) {
    const std::uint32_t label = scene_.grouping->result.labels[*node];
    text = "Node " + QString::fromStdString(scene_.graph->id_text(*node)) +
           (label == 0 ? QString(", dropped") : QString(", component %1").arg(label));
  }
  QToolTip::showText(help.globalPos(), text, this);
  return true;
}

void GraphCanvas::mousePressEvent(QMouseEvent* event) {
  last_point_ = event->position();
  dragging_ = false;
}

void GraphCanvas::mouseMoveEvent(QMouseEvent* event) {
  constexpr double least_drag = 4;
  constexpr double degrees_a_pixel = 0.4;
  const QPointF shift = event->position() - last_point_;
  dragging_ = dragging_ || shift.manhattanLength() >= least_drag;
  if (!dragging_) return;
  last_point_ = event->position();
  GraphCamera& camera = scene_.camera;
  if (scene_.places->flat || event->buttons() != Qt::LeftButton ||
      event->modifiers().testFlag(Qt::ShiftModifier)) {
    camera.centre -= QPointF(shift.x(), -shift.y()) / camera.pixels_a_unit(size());
  } else {
    const QVector3D axis(shift.transposed() * degrees_a_pixel);
    const QQuaternion step = QQuaternion::fromAxisAndAngle(axis, axis.length());
    camera.turn = (step * camera.turn).normalized();
  }
  redraw();
}

void GraphCanvas::mouseReleaseEvent(QMouseEvent* event) {
  if (dragging_ || event->button() != Qt::LeftButton) return;
  std::vector<std::uint32_t> nodes;
  if (event->modifiers().testFlag(Qt::ControlModifier)) nodes = document_.selected_nodes();
  if (const auto node = scene_.node_at(event->position())) {
    const auto& labels = scene_.grouping->result.labels;
    const auto same_component = [&](std::uint32_t other) { return labels[other] == labels[*node]; };
    if (std::erase_if(nodes, same_component) == 0) nodes.push_back(*node);
  }
  document_.select_nodes(nodes);
}

void GraphCanvas::wheelEvent(QWheelEvent* event) {
  GraphCamera& camera = scene_.camera;
  const QPointF fixed = camera.to_view(size()).inverted().map(event->position());
  const double reach = std::clamp(camera.reach * std::pow(1.2, -event->angleDelta().y() / 120.0), 1e-4, 8.0);
  camera.centre = fixed + (camera.centre - fixed) * reach / camera.reach;
  camera.reach = reach;
  redraw();
}

}  // namespace blobscope::ui
