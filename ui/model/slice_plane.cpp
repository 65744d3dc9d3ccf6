#include "ui/model/slice_plane.hpp"

#include <algorithm>
#include <cmath>

#include "engine/core/orientation.hpp"

namespace blobscope::ui {
namespace {

using Direction = SlicePlane::Direction;

/// The voxel axes that run most nearly towards the patient's left, back and feet.
std::array<Direction, 3> towards_left_back_feet(const Geometry& geometry) {
  const std::array<int, 3> best = nearest_axes(geometry);
  const auto direction = [&](int row) { return Direction{best[row], geometry.affine[row][best[row]] > 0}; };
  return {direction(0), direction(1), direction(2)};
}

QSizeF size_of_slice(const Geometry& geometry, Shape shape, const SlicePlane& plane) {
  const auto length = [&](int axis) { return static_cast<double>(shape[axis]) * geometry.spacing()[axis]; };
  return {length(plane.right.axis), length(plane.down.axis)};
}

double along(Direction direction, double share) { return direction.reversed ? 1 - share : share; }

}  // namespace

SlicePlane slice_plane(const Geometry& geometry, Pane pane) {
  const bool anatomical = geometry.anatomical;
  const auto [left, back, feet] =
      anatomical ? towards_left_back_feet(geometry) : std::array{Direction{0}, Direction{1}, Direction{2}};
  if (pane == Pane::coronal) {
    return {left, feet, back.axis, anatomical ? "Coronal" : "XZ", anatomical ? "RLSI" : ""};
  }
  if (pane == Pane::sagittal) {
    return {back, feet, left.axis, anatomical ? "Sagittal" : "YZ", anatomical ? "APSI" : ""};
  }
  return {left, back, feet.axis, anatomical ? "Axial" : "XY", anatomical ? "RLAP" : ""};
}

Pane pane_of_picture(const Geometry& geometry) {
  return *std::ranges::find(slice_panes, 2, [&](Pane pane) { return slice_plane(geometry, pane).normal; });
}

Point SliceView::position_at(QPointF point) const {
  Point position{};
  const auto place = [&](Direction direction, double share) {
    position[direction.axis] = along(direction, share) * static_cast<double>(shape[direction.axis]);
  };
  place(plane.right, (point.x() - image.left()) / image.width());
  place(plane.down, (point.y() - image.top()) / image.height());
  position[plane.normal] = static_cast<double>(slice) + 0.5;
  return position;
}

Voxel SliceView::voxel_at(QPointF point) const {
  const Point position = position_at(point);
  const auto index = [&](int axis) { return std::llround(std::floor(position[axis])); };
  return {index(0), index(1), index(2)};
}

QPointF SliceView::centre_of(const Voxel& voxel) const {
  const auto share = [&](Direction direction) {
    const int axis = direction.axis;
    return along(direction, (static_cast<double>(voxel[axis]) + 0.5) / static_cast<double>(shape[axis]));
  };
  return image.topLeft() + QPointF(share(plane.right) * image.width(), share(plane.down) * image.height());
}

SliceView slice_view(const Geometry& geometry, Shape shape, Pane pane, QRectF frame, double scale,
                     const SliceCamera& camera, const Voxel& crosshair) {
  const SlicePlane plane = slice_plane(geometry, pane);
  const QSizeF size = size_of_slice(geometry, shape, plane) * scale * camera.zoom;
  const QPointF to_centre(camera.centre.x() * size.width(), camera.centre.y() * size.height());
  const QRectF image(frame.center() - to_centre, size);
  return {pane, plane, shape, frame, image, 1 / (scale * camera.zoom), crosshair[plane.normal]};
}

double fitting_scale(const Geometry& geometry, Shape shape, Pane pane, QSizeF frame) {
  constexpr double margin_for_captions = 56;
  const QSizeF size = size_of_slice(geometry, shape, slice_plane(geometry, pane));
  const auto room = [](double length) { return std::max(length - margin_for_captions, 1.0); };
  return std::min(room(frame.width()) / size.width(), room(frame.height()) / size.height());
}

}  // namespace blobscope::ui
