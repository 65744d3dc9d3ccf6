#pragma once

#include <QObject>
#include <optional>
#include <set>
#include <string>

#include "ui/model/colours.hpp"
#include "ui/model/document.hpp"
#include "ui/model/slice_plane.hpp"

namespace blobscope::ui {

/// The values that are shown black and white.
struct GreyWindow {
  double low = 0;
  double high = 1;

  bool operator==(const GreyWindow&) const = default;
};

/// How an image and its components are drawn. None of it changes a result.
struct Look {
  GreyWindow window;
  double opacity = 0.55;
  bool outlines = true;
  bool crosshair = true;
  /// Hides every component that is not selected.
  bool isolate = false;
  /// Cuts the 3D view open along this slice.
  std::optional<Pane> cut;
  /// The view that fills the window.
  std::optional<Pane> maximised;
  Palette palette = Palette::vivid;
  /// The name of a column, or empty to give each component its own colour.
  std::string colour_by;
  /// The table's columns, beside label and size.
  std::set<Measure> measures{Measure::centroid};

  bool operator==(const Look&) const = default;
};

class Appearance : public QObject {
  Q_OBJECT

 public:
  explicit Appearance(const Document& document);

  const Look& look() const { return look_; }

  template <class Field, class To>
  void set(Field Look::* field, const To& value) {
    if (look_.*field == value) return;
    look_.*field = value;
    Q_EMIT changed();
  }
  void show_measure(Measure measure, bool shown);
  /// Unlike the rest, this needs no open image.
  void set_palette(Palette palette);

 Q_SIGNALS:
  void changed();
  void palette_changed();

 private:
  const Document& document_;
  Look look_;
  bool two_sided_ = false;
};

/// Leaves out the extreme thousandth of the values, so that a few outliers do not darken the image.
GreyWindow automatic_window(const Dataset& dataset);

/// Those that an export must be asked for.
std::set<Measure> optional_among(std::set<Measure> measures);

}  // namespace blobscope::ui
