#pragma once

#include <QObject>
#include <cstdint>
#include <optional>
#include <vector>

#include "ui/model/document.hpp"
#include "ui/model/voxel.hpp"

namespace blobscope::ui {

/// The crosshair, and the selected components. Each is held by a voxel rather than by its number, so the
/// selection stays with its blobs when the image is labeled again.
class Selection : public QObject {
  Q_OBJECT

 public:
  explicit Selection(const Document& document);

  const Voxel& crosshair() const { return crosshair_; }
  /// Rising.
  const std::vector<std::uint32_t>& labels() const { return resolved().labels; }
  bool is_empty() const { return labels().empty(); }
  bool contains(std::uint32_t label) const;
  /// The one chosen last, or 0.
  std::uint32_t label() const { return resolved().last; }
  /// All of them together.
  const Component& whole() const { return resolved().whole; }
  /// Changes whenever `labels` may have.
  std::uint64_t revision() const { return resolved().revision; }

  void move_crosshair(const Voxel& voxel);
  /// Moves the crosshair there, and selects what lies under it. With `toggle`, the others stay as they are.
  void select_at(const Voxel& voxel, bool toggle = false);
  /// Likewise, at a voxel of the component near its centroid.
  void select(std::uint32_t label, bool toggle = false);
  /// Leaves the crosshair where it is.
  void select_many(const std::vector<std::uint32_t>& labels);
  void select_all();
  void invert();
  void clear() { select_many({}); }

 Q_SIGNALS:
  void crosshair_moved();
  /// The user has chosen other components, or none.
  void chosen();

 private:
  struct Resolved {
    std::vector<std::uint32_t> labels;
    std::uint32_t last = 0;
    Component whole = Component::none();
    std::uint64_t serial = 0;
    std::uint64_t revision = 0;
  };

  const Resolved& resolved() const;
  void announce();

  const Document& document_;
  Voxel crosshair_{};
  /// Linear indices, in the order of choice.
  std::vector<std::uint64_t> anchors_;
  mutable Resolved resolved_;
};

}  // namespace blobscope::ui
