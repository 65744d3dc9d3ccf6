#include "ui/model/selection.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace blobscope::ui {
namespace {

/// A centroid may lie outside its component, but every slice of the bounding box holds a part of it.
std::optional<Voxel> voxel_near_centroid(const Result& result, std::uint32_t label) {
  const Component& component = (*result.table)[label - 1];
  const Point centroid = component.centroid();
  const Voxel centre{std::llround(centroid[0]), std::llround(centroid[1]), std::llround(centroid[2])};
  std::vector<std::uint32_t> row(component.max[0] - component.min[0] + 1);
  std::optional<Voxel> nearest;
  for (std::int64_t turn = 0; !nearest && turn <= 2 * result.labels->shape().y; ++turn) {
    const std::int64_t y = centre[1] + (turn % 2 == 0 ? turn / 2 : -(turn + 1) / 2);
    if (y < component.min[1] || y > component.max[1]) continue;
    Voxel voxel{component.min[0], y, centre[2]};
    result.labels->read(linear_index(voxel, result.labels->shape()), row);
    for (const std::uint32_t found : row) {
      const bool nearer = !nearest || std::abs(voxel[0] - centre[0]) < std::abs((*nearest)[0] - centre[0]);
      if (found == label && nearer) nearest = voxel;
      ++voxel[0];
    }
  }
  return nearest;
}

}  // namespace

Selection::Selection(const Document& document) : document_(document) {
  connect(&document, &Document::opened, this, [this] {
    const Shape shape = document_.dataset().shape();
    anchors_.clear();
    if (!document_.is_in_same_place()) crosshair_ = {shape.x / 2, shape.y / 2, shape.z / 2};
  });
}

const Selection::Resolved& Selection::resolved() const {
  const Labeling& labeling = document_.labeling();
  if (resolved_.serial == labeling.serial) return resolved_;
  std::vector<std::uint32_t> labels = document_.labels_at(anchors_);
  std::erase(labels, 0);
  const std::uint32_t last = labels.empty() ? 0 : labels.back();
  if (!std::ranges::is_sorted(labels)) std::ranges::sort(labels);
  labels.erase(std::ranges::unique(labels).begin(), labels.end());
  Component whole = Component::none();
  for (const std::uint32_t label : labels) whole.add((*labeling.result.table)[label - 1]);
  return resolved_ = {std::move(labels), last, whole, labeling.serial, resolved_.revision + 1};
}

bool Selection::contains(std::uint32_t label) const { return std::ranges::binary_search(labels(), label); }

void Selection::announce() {
  resolved_.serial = 0;
  Q_EMIT chosen();
}

void Selection::move_crosshair(const Voxel& voxel) {
  const Shape shape = document_.dataset().shape();
  for (int axis = 0; axis < 3; ++axis) {
    crosshair_[axis] = std::clamp<std::int64_t>(voxel[axis], 0, shape[axis] - 1);
  }
  Q_EMIT crosshair_moved();
}

void Selection::select_at(const Voxel& voxel, bool toggle) {
  move_crosshair(voxel);
  const std::uint32_t label = document_.label_at(crosshair_);
  if (!toggle) anchors_.clear();
  if (toggle && contains(label)) {
    const std::vector<std::uint32_t> labels = document_.labels_at(anchors_);
    std::vector<std::uint64_t> others;
    for (std::size_t index = 0; index < labels.size(); ++index) {
      if (labels[index] != label) others.push_back(anchors_[index]);
    }
    anchors_ = std::move(others);
  } else if (label != 0) {
    anchors_.push_back(linear_index(crosshair_, document_.dataset().shape()));
  }
  announce();
}

void Selection::select(std::uint32_t label, bool toggle) try {
  if (const auto voxel = voxel_near_centroid(document_.labeling().result, label)) select_at(*voxel, toggle);
} catch (const DeviceError& error) {
  document_.report_failure(error.what());
}

void Selection::select_many(const std::vector<std::uint32_t>& labels) {
  anchors_.clear();
  for (const std::uint32_t label : labels)
    anchors_.push_back((*document_.labeling().result.table)[label - 1].first_voxel);
  announce();
}

void Selection::select_all() {
  std::vector<std::uint32_t> all(document_.labeling().result.count());
  std::iota(all.begin(), all.end(), 1);
  select_many(all);
}

void Selection::invert() {
  std::vector<std::uint32_t> others;
  for (std::uint32_t row = 0; row < document_.labeling().result.count(); ++row) {
    if (!contains(row + 1)) others.push_back(row + 1);
  }
  select_many(others);
}

}  // namespace blobscope::ui
