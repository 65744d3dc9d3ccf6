#include "tests/ui/monkey.hpp"

#include <gtest/gtest.h>

#include <QAbstractButton>
#include <QAction>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QHeaderView>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QPointer>
#include <QSlider>
#include <QTableView>
#include <QTest>

#include "tests/ui/nifti.hpp"
#include "ui/widgets/canvas.hpp"
#include "ui/widgets/controls.hpp"
#include "ui/widgets/range_slider.hpp"

namespace blobscope::ui {

Monkey::Monkey(const QDir& folder, std::uint64_t seed) : folder_(folder), random_(seed) {
  QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  make_files();
  start_over();
}

void Monkey::make_files() {
  const auto add = [&](const char* name) { return (inputs_ << folder_.filePath(name)).last(); };
  const auto add_patches = [&](const char* name, VoxelType type, Shape shape,
                               const std::vector<Value>& values) {
    save_nifti(add(name), testing::patches(type, shape, 1, values, random_));
  };
  add_patches("classes.nii", VoxelType::u8, {15, 13, 7}, {0, 0, 1, 2, 9});
  add_patches("scan.nii", VoxelType::f32, {15, 13, 7}, {-7.5, -2, 0, 0.25, 3, 4.5, 11, NAN});
  add_patches("picture.nii", VoxelType::i16, {45, 31}, {-300, -1, 0, 5, 20, 21, 900});
  add_patches("voxel.nii", VoxelType::u16, {1, 1}, {3});
  save_nifti(add("mask.nii"), testing::noise({9, 21, 11}, 0.2, 1, random_));
  QImage colours(33, 20, QImage::Format_RGB32);
  for (int pixel = 0; pixel < 33 * 20; ++pixel)
    colours.setPixel(pixel % 33, pixel / 33, random_() & 0xc1c1c1);
  colours.save(add("colours.png"));

  QString edges = "source,target,score\n";
  for (int edge = 0; edge < 40; ++edge)
    edges += QString("%1,%2,%3\n").arg(below(50)).arg(below(50)).arg(below(9));
  for (const auto& [name, text] : {std::pair{"edges.csv", edges}, {"broken.nii", "no image"}}) {
    QFile file(add(name));
    if (file.open(QFile::WriteOnly)) file.write(text.toUtf8());
  }
}

void Monkey::note(const QString& what) {
  trail_ << what.left(28);
  if (trail_.size() > 80) trail_.removeFirst();
}

void Monkey::start_over(bool limit_textures) {
  note("close");
  if (window_) window_->close();
  window_.emplace();
  limited_ = limit_textures;
  if (limited_) window_->canvas().limit_textures(8);
  resize();
  window_->show();
  drop_file();
}

void Monkey::act() {
  static constexpr std::array<Action, 14> actions{{{3, &Monkey::drop_file},
                                                   {10, &Monkey::drag_threshold},
                                                   {12, &Monkey::use_views},
                                                   {10, &Monkey::use_table},
                                                   {8, &Monkey::type_value},
                                                   {3, &Monkey::move_slider},
                                                   {12, &Monkey::push_button},
                                                   {8, &Monkey::choose_item},
                                                   {12, &Monkey::use_menu},
                                                   {2, &Monkey::use_dialog},
                                                   {12, &Monkey::edit},
                                                   {3, &Monkey::cancel},
                                                   {3, &Monkey::switch_device},
                                                   {1, &Monkey::resize}}};
  std::array<int, actions.size()> weights{};
  std::ranges::transform(actions, weights.begin(), &Action::weight);
  (this->*actions.at(std::discrete_distribution(weights.begin(), weights.end())(random_)).perform)();
  for (int turns = below(3); turns > 0; --turns) QCoreApplication::processEvents();
  answer_dialogs();
}

template <class Part>
Part* Monkey::any(const std::function<bool(const Part&)>& fits) {
  QList<Part*> parts = window_->findChildren<Part*>();
  parts.removeIf(
      [&](const Part* part) { return !part->isVisible() || !part->isEnabled() || (fits && !fits(*part)); });
  if (parts.isEmpty()) return nullptr;
  Part* part = parts.at(below(parts.size()));
  note(part->objectName().isEmpty() ? part->property("text").toString() : part->objectName());
  return part;
}

bool Monkey::answer_dialogs() {
  bool answered = false;
  while (auto* dialog = any<QDialog>()) {
    answer(*dialog);
    answered = true;
  }
  QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  return answered;
}

void Monkey::answer(QDialog& dialog) {
  if (auto* files = qobject_cast<QFileDialog*>(&dialog); files && below(8) > 0) {
    const bool saves = files->acceptMode() == QFileDialog::AcceptSave;
    files->setOption(QFileDialog::DontConfirmOverwrite);
    part<QLineEdit>(*files, "fileNameEdit")
        .setText(saves ? folder_.filePath("export." + files->defaultSuffix())
                       : inputs_.at(below(inputs_.size())));
    return dialog.accept();
  }
  if (const auto* box = qobject_cast<QMessageBox*>(&dialog); box && box->icon() == QMessageBox::Warning) {
    EXPECT_TRUE(box->text().startsWith(folder_.path())) << box->text().toStdString() << " after " << trail();
  }
  // Meanwhile, the dialog may close by itself.
  const QPointer<QDialog> alive(&dialog);
  for (int turns = below(4); turns > 0; --turns) QCoreApplication::processEvents();
  if (!alive || !dialog.isVisible()) return;
  if (const auto* row = dialog.findChild<QDialogButtonBox*>(); row && !qobject_cast<QFileDialog*>(&dialog))
    row->buttons().at(below(row->buttons().size()))->click();
  if (dialog.isVisible()) dialog.reject();
}

void Monkey::drop_file() {
  const QString path = inputs_.at(below(inputs_.size()));
  note(QFileInfo(path).fileName());
  QMimeData data;
  data.setUrls({QUrl::fromLocalFile(path)});
  QDropEvent drop({}, Qt::CopyAction, &data, Qt::LeftButton, {});
  static_cast<QObject&>(*window_).event(&drop);
}

void Monkey::drag_threshold() {
  auto* slider = any<RangeSlider>();
  if (!slider) return drop_file();
  press(*slider, point_in(*slider));
  for (int moves = below(4); moves > 0; --moves) drag_to(*slider, point_in(*slider));
  release(*slider, {});
}

void Monkey::use_views() {
  const QStringList names{"views", "graph", "stage", "sizes"};
  auto* view = any<QWidget>([&](const QWidget& part) { return names.contains(part.objectName()); });
  if (!view) return;
  const QPointF point = point_in(*view);
  const int kind = below(8);
  const auto keys =
      std::array{Qt::NoModifier, Qt::NoModifier, Qt::ControlModifier, Qt::ShiftModifier}.at(below(4));
  if (kind < 4) return QTest::mouseClick(view, Qt::LeftButton, keys, point.toPoint());
  if (kind == 4) {
    QWheelEvent wheel(point, {}, {}, {0, 120 * (below(13) - 6)}, {}, keys, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(view, &wheel);
    return;
  }
  const Qt::MouseButton button = std::array{Qt::LeftButton, Qt::MiddleButton, Qt::RightButton}.at(kind - 5);
  press(*view, point, button);
  drag_to(*view, point_in(*view), button);
  release(*view, point, button);
}

void Monkey::use_table() {
  auto* table = any<QTableView>();
  if (!table) return;
  QWidget* target = below(5) == 0 ? table->horizontalHeader()->viewport() : table->viewport();
  const auto keys = std::array{Qt::NoModifier, Qt::ControlModifier, Qt::ShiftModifier}.at(below(3));
  QTest::mouseClick(target, Qt::LeftButton, keys, point_in(*target).toPoint());
}

void Monkey::type_value() {
  const QStringList texts{"", "", "", "", "", "0", "1", "2", "3", "20", "-2", "0.5", "1e30", "nan", "many"};
  auto* field = any<QLineEdit>();
  if (!field) return;
  note(texts.at(below(texts.size())));
  type(*field, trail_.last());
}

void Monkey::move_slider() {
  if (auto* slider = any<QSlider>()) slider->setValue(below(slider->maximum() + 1));
}

void Monkey::push_button() {
  // Menus and file dialogs are reached otherwise, and the samples and timings are too slow.
  static const QRegularExpression others(
      "^(columns|export.*|open_.*|underlay|positions|listed_file|time_.*|qt_.*|)$");
  auto* button = any<QAbstractButton>([](const auto& part) { return !part.objectName().contains(others); });
  if (button) button->click();
}

void Monkey::choose_item() {
  auto* box = any<QComboBox>([](const QComboBox& part) { return part.count() > 0; });
  if (!box) return;
  // Most published algorithms refuse most settings, which would leave little else to try.
  box->setCurrentIndex(box->objectName() == "algorithm" && below(2) == 0 ? 0 : below(box->count()));
  note(box->currentText());
  Q_EMIT box->activated(box->currentIndex());
}

void Monkey::trigger_any(bool with_dialog) {
  static const QRegularExpression others("Quit|folder|Full screen|theme|^$");
  auto* action = any<QAction>([&](const QAction& item) {
    const QString text = item.text().remove('&');
    if (item.objectName().startsWith("column_") && !part(*window_, "columns").isVisible()) return false;
    return !item.menu() && text.endsWith("…") == with_dialog && !text.contains(others);
  });
  if (action) action->trigger();
}

void Monkey::edit() {
  static const QRegularExpression edits("Undo|Redo|Delete the|Keep only the|Back to");
  auto* action = any<QAction>([](const QAction& item) { return item.text().remove('&').contains(edits); });
  action ? action->trigger() : use_table();
}

void Monkey::cancel() {
  note("cancel");
  part<QAbstractButton>(*window_, "cancel").click();
}

void Monkey::switch_device() {
  const std::array<std::optional<Device>, 3> devices{std::nullopt, Device::cpu, Device::cuda};
  const std::optional<Device> device = devices.at(below(devices.size()));
  note(device ? name_of(*device) : "auto");
  window_->workspace().document.change_settings([&](Settings& settings) { settings.device = device; });
}

void Monkey::resize() {
  note("resize");
  window_->resize(900 + below(80), 420 + below(80));
}

}  // namespace blobscope::ui
