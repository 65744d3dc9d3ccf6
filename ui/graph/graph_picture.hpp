#pragma once

#include <QImage>
#include <QMatrix4x4>
#include <QQuaternion>

#include "ui/graph/grouping.hpp"
#include "ui/graph/places.hpp"

namespace blobscope::ui {

/// A parallel projection of the places, with y up.
struct GraphCamera {
  QQuaternion turn;
  /// The turned point in the middle of the view.
  QPointF centre;
  /// The length that half the view's shorter side shows.
  double reach = 1.1;

  double pixels_a_unit(QSize size) const { return std::min(size.width(), size.height()) / 2.0 / reach; }
  /// From turned places to a view of this size.
  QTransform to_view(QSize size) const;
};

/// All that a picture of a graph shows. Any thread may use it.
struct GraphScene {
  std::shared_ptr<const EdgeList> graph;
  std::shared_ptr<const Grouping> grouping;
  std::shared_ptr<const Places> places;
  /// Indexed by label, and empty if nothing is selected.
  std::vector<bool> selection;
  Palette palette = Palette::vivid;
  bool shows_dropped = true;
  GraphCamera camera;
  QSize size;

  /// Each node's place in the view.
  std::vector<QPointF> projected() const;
  /// `ratio` is the number of its pixels in one of the view's.
  QImage picture(double ratio) const;
  /// The nearest one on show, if it is near.
  std::optional<std::uint32_t> node_at(QPointF point) const;
};

}  // namespace blobscope::ui
