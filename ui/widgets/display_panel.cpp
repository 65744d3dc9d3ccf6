#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QSlider>
#include <cmath>

#include "ui/model/value_scale.hpp"
#include "ui/widgets/controls.hpp"
#include "ui/widgets/panels.hpp"

namespace blobscope::ui {
namespace {

QCheckBox* make_switch(Appearance& appearance, const char* name, const QString& text, const QString& tip,
                       bool Look::* field) {
  QCheckBox* check =
      make_check(name, text, tip, [&appearance, field](bool on) { appearance.set(field, on); });
  QObject::connect(&appearance, &Appearance::changed, check,
                   [=, &appearance] { check->setChecked(appearance.look().*field); });
  return check;
}

QSlider* make_opacity(Appearance& appearance) {
  auto* slider = new QSlider(Qt::Horizontal);
  slider->setObjectName("opacity");
  slider->setRange(0, 100);
  QObject::connect(slider, &QSlider::valueChanged, slider,
                   [&appearance](int percent) { appearance.set(&Look::opacity, percent / 100.0); });
  QObject::connect(&appearance, &Appearance::changed, slider, [=, &appearance] {
    slider->setValue(static_cast<int>(std::lround(appearance.look().opacity * 100)));
  });
  return slider;
}

ValueField* make_window_end(Workspace& workspace, const char* name, double GreyWindow::* end) {
  const QString tip = QString("The value shown %1. Leave it empty for the automatic one.").arg(name);
  auto* field = new ValueField(name, "auto", tip, [&workspace, end](std::optional<Value> value) {
    GreyWindow window = workspace.appearance.look().window;
    window.*end = value ? static_cast<double>(*value) : automatic_window(workspace.document.backdrop()).*end;
    if (!std::isnormal(window.high - window.low))
      throw UsageError("Black and white must be different values.");
    workspace.appearance.set(&Look::window, window);
  });
  QObject::connect(&workspace.appearance, &Appearance::changed, field, [=, &workspace] {
    field->show_value(ValueScale::of(workspace.document.backdrop().histogram)
                          .rounded(workspace.appearance.look().window.*end));
  });
  return field;
}

QWidget* make_cut_row(Workspace& workspace) {
  QComboBox* choice = make_choice("cut", {});
  choice->setToolTip("Cut the 3D view open at the crosshair");
  QWidget* row = make_row("Cut in 3D", {choice});
  QObject::connect(choice, &QComboBox::activated, choice, [&workspace](int index) {
    workspace.appearance.set(&Look::cut,
                             index == 0 ? std::nullopt : std::optional(slice_panes.at(index - 1)));
  });
  QObject::connect(&workspace.document, &Document::opened, row, [=, &workspace] {
    const Image& image = workspace.document.dataset().image();
    choice->clear();
    choice->addItem("None");
    for (const Pane pane : slice_panes) choice->addItem(slice_plane(image.geometry, pane).name);
    row->setVisible(image.shape().dimensions() == 3);
  });
  return row;
}

QComboBox* make_colour_choice(Workspace& workspace) {
  QComboBox* choice = make_choice("colour_by", {});
  choice->setToolTip("Give each component its own colour, or colour them by a column");
  QObject::connect(choice, &QComboBox::activated, choice, [=, &workspace] {
    workspace.appearance.set(&Look::colour_by, choice->currentData().toString().toStdString());
  });
  QObject::connect(&workspace.document, &Document::columns_changed, choice, [=, &workspace] {
    choice->clear();
    choice->addItem("Component");
    for (const Column& column : workspace.document.columns()) add_column_item(*choice, column);
  });
  QObject::connect(&workspace.appearance, &Appearance::changed, choice, [=, &workspace] {
    if (workspace.appearance.look().colour_by.empty()) choice->setCurrentIndex(0);
  });
  return choice;
}

}  // namespace

QWidget* make_display_panel(Workspace& workspace) {
  Appearance& appearance = workspace.appearance;
  auto* panel = new QWidget;
  QVBoxLayout* column = make_column(panel);
  column->addWidget(make_label("DISPLAY", "heading"));
  column->addWidget(make_row("Colour by", {make_colour_choice(workspace)}));
  column->addWidget(make_row("Opacity", {make_opacity(appearance)}));
  column->addWidget(make_row("Contrast", {make_window_end(workspace, "black", &GreyWindow::low),
                                          make_window_end(workspace, "white", &GreyWindow::high)}));
  column->addWidget(make_cut_row(workspace));
  column->addWidget(make_row(
      {},
      {make_switch(appearance, "outlines", "Outlines", "Draw each component's edge", &Look::outlines),
       make_switch(appearance, "crosshair", "Crosshair", "Show where the slices meet", &Look::crosshair)}));
  column->addWidget(make_switch(appearance, "isolate", "Isolate the selection",
                                "Hide all components that are not selected", &Look::isolate));
  return panel;
}

}  // namespace blobscope::ui
