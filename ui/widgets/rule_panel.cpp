#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

#include "ui/model/rule_edits.hpp"
#include "ui/model/text.hpp"
#include "ui/widgets/controls.hpp"
#include "ui/widgets/panels.hpp"
#include "ui/widgets/range_slider.hpp"

namespace blobscope::ui {
namespace {

QComboBox* make_join_choice(Document& document) {
  // In the order of Join.
  QComboBox* choice =
      make_choice("join", {"Values in a range", "Equal values", "Small differences", "Similar colours"});
  const QStringList tips{"Neighbours join when both lie in the range",
                         "Neighbours join when their values are equal; 0 is background",
                         "Neighbours join when they differ by at most the tolerance on every channel",
                         "Neighbours join when their channels' differences add up to at most the tolerance"};
  for (int index = 0; index < tips.size(); ++index) choice->setItemData(index, tips[index], Qt::ToolTipRole);
  QObject::connect(choice, &QComboBox::activated, choice, [&document](int index) {
    document.change_settings(
        [&](Settings& settings) { choose_join(settings, static_cast<Join>(index), document.dataset()); });
  });
  QObject::connect(&document, &Document::settings_changed, choice, [choice, &document] {
    choice->setCurrentIndex(static_cast<int>(*document.settings().join));
  });
  return choice;
}

QComboBox* make_algorithm_choice(Document& document) {
  QComboBox* choice = make_choice("algorithm", {});
  for (const Algorithm algorithm : all_algorithms()) {
    const QString name = QString::fromUtf8(name_of(algorithm));
    choice->addItem(algorithm == Algorithm::runs ? name + " (Blobscope's own)" : name);
    choice->setItemData(choice->count() - 1, "For " + QString::fromUtf8(scope_of(algorithm)),
                        Qt::ToolTipRole);
  }
  QObject::connect(choice, &QComboBox::activated, choice, [&document](int index) {
    document.change_settings([&](Settings& settings) { settings.algorithm = all_algorithms()[index]; });
  });
  QObject::connect(&document, &Document::settings_changed, choice, [choice, &document] {
    choice->setCurrentIndex(static_cast<int>(document.settings().algorithm));
  });
  return choice;
}

ValueField* make_bound(Document& document, const char* name, const QString& tip,
                       std::optional<Value> Settings::* bound) {
  auto* field = new ValueField(name, QString("no ") + name, tip, [&document, bound](auto value) {
    document.change_settings([&](Settings& settings) { settings.*bound = value; });
  });
  QObject::connect(&document, &Document::settings_changed, field,
                   [=, &document] { field->show_value(document.settings().*bound); });
  return field;
}

QPushButton* make_connectivity(Document& document, Connectivity connectivity, const QString& tip) {
  const QString number = QString::number(static_cast<int>(connectivity));
  QPushButton* button = make_button(qPrintable("connectivity_" + number), number, tip, [=, &document] {
    document.change_settings([&](Settings& settings) { settings.connectivity = connectivity; });
  });
  button->setCheckable(true);
  button->setAutoExclusive(true);
  button->setMinimumWidth(40);
  QObject::connect(&document, &Document::settings_changed, button, [=, &document] {
    button->setVisible(dimensions_of(connectivity) ==
                       document.dataset().dimensions(document.settings().slices));
    if (document.settings().connectivity == connectivity) button->setChecked(true);
  });
  return button;
}

QWidget* make_connectivity_row(Document& document) {
  using enum Connectivity;
  return make_row("Connectivity", {make_connectivity(document, c4, "Neighbours share a side"),
                                   make_connectivity(document, c8, "Neighbours share a side or a corner"),
                                   make_connectivity(document, c6, "Neighbours share a face"),
                                   make_connectivity(document, c18, "Neighbours share a face or an edge"),
                                   make_connectivity(document, c26, "Neighbours share at least a corner")});
}

}  // namespace

QWidget* make_rule_panel(Document& document, const ThresholdCurve& curve) {
  auto* slider = new RangeSlider(document, curve);
  QPushButton* otsu = make_button("otsu", "Otsu", "Choose the threshold by Otsu's method", [&document] {
    document.change_settings([&](Settings& settings) { choose_otsu(settings, document.dataset()); });
  });
  QWidget* bounds =
      make_row({}, {make_bound(document, "min", "The lowest value kept", &Settings::min),
                    make_bound(document, "max", "The highest value kept", &Settings::max), otsu});
  QCheckBox* invert = make_check("invert", "Invert", "Swap foreground and background", [&document](bool on) {
    document.change_settings([&](Settings& settings) { choose_invert(settings, on); });
  });
  QCheckBox* two_sided =
      make_check("two_sided", "Two-sided",
                 "Also keep the mirrored, negative range. The two signs never join.", [&document](bool on) {
                   document.change_settings(
                       [&](Settings& settings) { choose_two_sided(settings, on, document.dataset()); });
                 });
  QCheckBox* slices =
      make_check("slices", "Label each slice in 2D",
                 "Take each z slice as an image of its own, numbered from 1", [&document](bool on) {
                   document.change_settings(
                       [&](Settings& settings) { choose_slices(settings, on, document.dataset()); });
                 });
  QLabel* problem = make_label({}, "alarm");
  problem->setObjectName("problem");
  problem->hide();

  auto* panel = new QWidget;
  QVBoxLayout* column = make_column(panel);
  column->addWidget(make_label("COMPONENTS", "heading"));
  column->addWidget(make_row("Join", {make_join_choice(document)}));
  column->addWidget(make_tolerance_panel(document));
  column->addWidget(slider);
  column->addWidget(bounds);
  column->addWidget(make_row({}, {invert, two_sided}));
  column->addWidget(make_connectivity_row(document));
  column->addWidget(slices);
  column->addWidget(make_row("Algorithm", {make_algorithm_choice(document)}));
  column->addWidget(problem);

  QObject::connect(&document, &Document::settings_changed, panel, [=, &document] {
    const Settings& settings = document.settings();
    const bool equal = settings.join == Join::equal;
    const bool signed_range = settings.join == Join::range && document.dataset().histogram.min < 0;
    slices->setVisible(document.dataset().shape().dimensions() == 3);
    slices->setChecked(settings.slices);
    slider->setVisible(!equal);
    bounds->setVisible(!equal);
    invert->setEnabled(equal || settings.min || settings.max || settings.invert);
    invert->setChecked(settings.invert);
    two_sided->setVisible(signed_range || settings.two_sided);
    two_sided->setChecked(settings.two_sided);
  });
  QObject::connect(&document, &Document::problem_changed, panel, [=, &document] {
    problem->setText("Not applied: " + without_dashes(document.problem()));
    problem->setVisible(!document.problem().isEmpty());
  });
  return panel;
}

}  // namespace blobscope::ui
