#pragma once

#include <gtest/gtest.h>

#include <QTemporaryDir>

#include "tests/ui/driver.hpp"
#include "ui/widgets/application.hpp"
#include "ui/widgets/canvas.hpp"

inline void PrintTo(const QString& text, std::ostream* out) { *out << '"' << text.toStdString() << '"'; }

namespace blobscope::ui {

/// Sets an inclusive box of voxels.
template <class T>
void fill_box(Image& image, const Voxel& low, const Voxel& high, T value) {
  for (std::int64_t z = low[2]; z <= high[2]; ++z) {
    for (std::int64_t y = low[1]; y <= high[1]; ++y) {
      std::fill_n(&image.values<T>()[linear_index({low[0], y, z}, image.shape())], high[0] - low[0] + 1,
                  value);
    }
  }
}

template <class T>
Image filled(Shape shape, T value) {
  Image image(voxel_type_of<T>(), shape);
  std::ranges::fill(image.values<T>(), value);
  return image;
}

/// The real window, on a display of its own choosing, with no image open.
class Window : public ::testing::Test {
 protected:
  /// A voxel within each box of `three_boxes`.
  static constexpr Voxel in_dim{5, 5, 3};
  static constexpr Voxel in_large{28, 30, 12};
  static constexpr Voxel in_small{12, 12, 8};

  /// 41x47x23 voxels of 1x1x2 mm, on a noisy background below 10. In the order of their labels: a dim box
  /// (value 120, 256 voxels), a small one that touches its corner (200, 125), and a large one (250, 2,016).
  static Image three_boxes();

  Window();

  void open(const QString& path);
  void open(const Image& image);
  void settle();
  void enter(const char* field, const QString& text);
  void push(const char* button);
  /// Presses a button, and answers its file dialog with a name in `folder`.
  void answer(const char* button, const QString& name);
  void press_ok();
  void dismiss_message();
  void click_row(int row, Qt::KeyboardModifiers modifiers = {});
  /// The table's column under this title.
  QStringList cells(const QString& title);
  QString text_in(const char* line);
  std::uint32_t count() { return document.labeling().result.count(); }

  /// These take names in `folder`.
  QByteArray contents_of(const QString& name);
  void write_file(const QString& name, const QByteArray& contents);
  QStringList column_in(const QString& csv_name, const QString& heading);

  SliceView slice(Pane pane);
  QColor colour_at(QPointF point);
  QColor colour_of_label(std::uint32_t label);

  Application application{Application::Mode::unattended};
  QTemporaryDir folder;
  MainWindow window;
  Document& document = window.workspace().document;
  Selection& selection = window.workspace().selection;
  Appearance& appearance = window.workspace().appearance;
  Canvas& canvas = window.canvas();
};

}  // namespace blobscope::ui
