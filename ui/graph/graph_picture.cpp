#include "ui/graph/graph_picture.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <QPainter>
#include <cmath>

namespace blobscope::ui {
namespace {

/// What is drawn with one pen. They are drawn in order: the dropped, each faded swatch, and each bright one.
struct Layer {
  QList<QLineF> edges;
  QList<QPointF> nodes;
};

constexpr std::size_t layer_count = 1 + 2 * swatch_count;

std::size_t layer_of(const GraphScene& scene, std::uint32_t label) {
  if (label == 0) return 0;
  const bool bright = scene.selection.empty() || scene.selection[label];
  return 1 + (bright ? swatch_count : 0) + scene.grouping->colours.swatches[label];
}

QColor colour_of(std::size_t layer, Palette palette) {
  if (layer == 0) return {0x30, 0x34, 0x3e};
  const QColor colour(rgb_of(static_cast<Swatch>(layer - 1), palette));
  return layer > swatch_count ? colour : colour.darker(300);
}

std::vector<Layer> layers_within(const QRectF& area, const GraphScene& scene,
                                 const std::vector<QPointF>& points) {
  const GraphResult& result = scene.grouping->result;
  std::vector<Layer> layers(layer_count);
  for (std::size_t edge = 0; edge < scene.graph->edges(); ++edge) {
    const std::uint32_t source = scene.graph->ends[2 * edge];
    const std::uint32_t label = result.kept[edge] != 0 ? result.labels[source] : 0;
    if (label == 0 && !scene.shows_dropped) continue;
    const QLineF line(points[source], points[scene.graph->ends[2 * edge + 1]]);
    const bool misses =
        std::max(line.y1(), line.y2()) < area.top() || std::min(line.y1(), line.y2()) > area.bottom() ||
        std::max(line.x1(), line.x2()) < area.left() || std::min(line.x1(), line.x2()) > area.right();
    if (!misses) layers[layer_of(scene, label)].edges << line;
  }
  for (std::size_t node = 0; node < points.size(); ++node) {
    const std::uint32_t label = result.labels[node];
    if ((label != 0 || scene.shows_dropped) && area.contains(points[node]))
      layers[layer_of(scene, label)].nodes << points[node];
  }
  return layers;
}

}  // namespace

QTransform GraphCamera::to_view(QSize size) const {
  const double scale = pixels_a_unit(size);
  return QTransform()
      .translate(size.width() / 2.0, size.height() / 2.0)
      .scale(scale, -scale)
      .translate(-centre.x(), -centre.y());
}

std::vector<QPointF> GraphScene::projected() const {
  const QVector3D right = camera.turn.conjugated() * QVector3D(1, 0, 0);
  const QVector3D up = camera.turn.conjugated() * QVector3D(0, 1, 0);
  const double scale = camera.pixels_a_unit(size);
  const QPointF origin = camera.to_view(size).map(QPointF());
  std::vector<QPointF> points(places->points.size());
  std::ranges::transform(places->points, points.begin(), [&](QVector3D point) {
    return origin + scale * QPointF(QVector3D::dotProduct(point, right), -QVector3D::dotProduct(point, up));
  });
  return points;
}

QImage GraphScene::picture(double ratio) const {
  const std::vector<QPointF> points = projected();
  const QRectF view({}, size);
  const auto in_sight =
      static_cast<double>(std::ranges::count_if(points, [&](QPointF point) { return view.contains(point); }));
  // Smooth lines and round nodes take twenty times as long, and cannot be told in a crowd.
  const bool fine = in_sight * static_cast<double>(graph->edges() + points.size()) <
                    20'000.0 * static_cast<double>(points.size());
  const double diameter =
      std::clamp(0.22 * std::sqrt(view.width() * view.height() / (in_sight + 1)), 1.0, 9.0);

  QImage whole(size * ratio, QImage::Format_RGB32);
  whole.fill(graph_ground);
  uchar* pixels = whole.bits();
  const int bands = std::min({tbb::this_task_arena::max_concurrency(), 8, whole.height()});
  tbb::parallel_for(0, bands, [&](int index) {
    const int top = whole.height() * index / bands;
    QImage band(pixels + top * whole.bytesPerLine(), whole.width(),
                whole.height() * (index + 1) / bands - top, whole.bytesPerLine(), whole.format());
    const QRectF area(0, top / ratio, view.width(), band.height() / ratio);
    const std::vector<Layer> layers = layers_within(area.marginsAdded(QMarginsF() + diameter), *this, points);
    QPainter painter(&band);
    painter.translate(0, -top);
    painter.scale(ratio, ratio);
    painter.setRenderHint(QPainter::Antialiasing, fine);
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
      painter.setPen(QPen(colour_of(layer, palette), fine && layer > 0 ? std::max(1.0, diameter / 5) : 0));
      painter.drawLines(layers[layer].edges);
    }
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
      const QColor colour = colour_of(layer, palette);
      painter.setPen(Qt::NoPen);
      painter.setBrush(colour);
      for (const QPointF node : layers[layer].nodes) {
        const QRectF box(node - QPointF(diameter, diameter) / 2, QSizeF(diameter, diameter));
        fine ? painter.drawEllipse(box) : painter.fillRect(box, colour);
      }
    }
  });
  whole.setDevicePixelRatio(ratio);
  return whole;
}

std::optional<std::uint32_t> GraphScene::node_at(QPointF point) const {
  std::optional<std::uint32_t> nearest;
  double least = 12 * 12;
  for (std::uint32_t node = 0; const QPointF place : projected()) {
    const double distance = QPointF::dotProduct(place - point, place - point);
    if (distance < least && (shows_dropped || grouping->result.labels[node] != 0)) {
      least = distance;
      nearest = node;
    }
    ++node;
  }
  return nearest;
}

}  // namespace blobscope::ui
