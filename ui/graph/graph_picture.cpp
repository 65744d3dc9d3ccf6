#include "ui/graph/graph_picture.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <QPainter>
#include <array>
#include <cmath>

#include "ui/graph/pixel_band.hpp"

namespace blobscope::ui {
namespace {

/// Calls `edge(from, to, colour)` and `node(place, colour)` for all that is on show: the dropped first, then
/// the unselected, then the rest.
template <class Edge, class Node>
void back_to_front(const GraphScene& scene, const std::vector<QPointF>& points, const Edge& edge,
                   const Node& node) {
  enum class Layer { dropped, faded, bright };
  const GraphResult& result = scene.grouping->result;
  const auto layer_of = [&](std::uint32_t label) {
    return label == 0                                          ? Layer::dropped
           : scene.selection.empty() || scene.selection[label] ? Layer::bright
                                                               : Layer::faded;
  };
  for (const Layer layer : {Layer::dropped, Layer::faded, Layer::bright}) {
    if (layer == Layer::dropped ? !scene.shows_dropped : layer == Layer::faded && scene.selection.empty())
      continue;
    std::array<QRgb, swatch_count> colours{};
    for (int swatch = 0; swatch < swatch_count; ++swatch) {
      const QColor own(rgb_of(static_cast<Swatch>(swatch), scene.palette));
      colours[swatch] = layer == Layer::dropped ? qRgb(0x30, 0x34, 0x3e)
                                                : own.darker(layer == Layer::faded ? 300 : 100).rgb();
    }
    const std::vector<Swatch>& swatches = scene.grouping->colours.swatches;
    for (std::size_t index = 0; index < scene.graph->edges(); ++index) {
      const std::uint32_t source = scene.graph->ends[2 * index];
      const std::uint32_t label = result.kept[index] != 0 ? result.labels[source] : 0;
      if (layer_of(label) == layer)
        edge(points[source], points[scene.graph->ends[2 * index + 1]], colours[swatches[label]]);
    }
    for (std::size_t index = 0; index < points.size(); ++index) {
      const std::uint32_t label = result.labels[index];
      if (layer_of(label) == layer) node(points[index], colours[swatches[label]]);
    }
  }
}

// Both of these take the points in the picture's pixels, and fill a band that begins at `corner`.

void draw_finely(const GraphScene& scene, const std::vector<QPointF>& points, double diameter, QPointF corner,
                 QImage& band) {
  const QRectF area = QRectF(corner, band.size()).marginsAdded(QMarginsF() + diameter);
  QPainter painter(&band);
  painter.translate(-corner);
  painter.setRenderHint(QPainter::Antialiasing);
  back_to_front(
      scene, points,
      [&](QPointF from, QPointF to, QRgb colour) {
        if (!area.intersects(QRectF(from, to).normalized().adjusted(0, 0, 1, 1))) return;
        painter.setPen(QPen(QColor(colour), std::max(1.0, diameter / 5)));
        painter.drawLine(from, to);
      },
      [&](QPointF place, QRgb colour) {
        if (!area.contains(place)) return;
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(colour));
        painter.drawEllipse(place, diameter / 2, diameter / 2);
      });
}

void draw_quickly(const GraphScene& scene, const std::vector<QPointF>& points, double diameter,
                  QPointF corner, QImage& band) {
  const PixelBand pixels(band);
  const double top = corner.y() - diameter;
  const double bottom = corner.y() + band.height() + diameter;
  const auto crosses = [&](double one, double other) {
    return std::max(one, other) >= top && std::min(one, other) <= bottom;
  };
  back_to_front(
      scene, points,
      [&](QPointF from, QPointF to, QRgb colour) {
        if (crosses(from.y(), to.y())) pixels.line(from - corner, to - corner, colour);
      },
      [&](QPointF place, QRgb colour) {
        if (crosses(place.y(), place.y())) pixels.dot(place - corner, diameter, colour);
      });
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
  std::vector<QPointF> points = projected();
  const QRectF view({}, size);
  const auto in_sight =
      static_cast<double>(std::ranges::count_if(points, [&](QPointF point) { return view.contains(point); }));
  // Smooth lines and round nodes take twenty times as long, and cannot be told in a crowd.
  const bool fine = in_sight * static_cast<double>(graph->edges() + points.size()) <
                    10'000.0 * static_cast<double>(points.size());
  const double diameter =
      std::clamp(0.22 * std::sqrt(view.width() * view.height() / (in_sight + 1)), 1.0, 9.0);

  for (QPointF& point : points) point *= ratio;
  QImage whole(size * ratio, QImage::Format_RGB32);
  whole.fill(QColor(ground_rgb));
  uchar* pixels = whole.bits();
  const int bands = std::min({tbb::this_task_arena::max_concurrency(), 16, whole.height()});
  tbb::parallel_for(0, bands, [&](int index) {
    const int top = whole.height() * index / bands;
    QImage band(pixels + top * whole.bytesPerLine(), whole.width(),
                whole.height() * (index + 1) / bands - top, whole.bytesPerLine(), whole.format());
    (fine ? draw_finely : draw_quickly)(*this, points, diameter * ratio, QPointF(0, top), band);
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
