#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <cmath>

#include "engine/core/error.hpp"
#include "ui/model/rule_edits.hpp"
#include "ui/widgets/controls.hpp"
#include "ui/widgets/panels.hpp"

namespace blobscope::ui {
namespace {

ValueField* make_limit(Document& document, const char* name, const QString& when_empty, const QString& tip,
                       std::optional<std::uint64_t> Filters::* limit) {
  auto* field = new ValueField(name, when_empty, tip, [&document, limit](std::optional<Value> value) {
    if (value && !(*value >= 1 && *value < 0x1p63L && *value == std::floor(*value))) {
      if (*value != 0 || limit != &Filters::min_size)
        throw UsageError("Give a whole number of at least 1, or nothing.");
    }
    document.change_settings([&](Settings& settings) { settings.filters.*limit = value; });
  });
  QObject::connect(&document, &Document::settings_changed, field,
                   [=, &document] { field->show_value(document.settings().filters.*limit); });
  return field;
}

ColumnRange range_of(const Settings& settings, const std::string& column) {
  const std::vector<ColumnRange>& ranges = settings.refinement.ranges;
  const auto found = std::ranges::find(ranges, column, &ColumnRange::column);
  return found == ranges.end() ? ColumnRange{column} : *found;
}

QWidget* make_range_row(Document& document, const Column& column) {
  const auto field = [&](const char* end_name, std::optional<Value> ColumnRange::* end) {
    auto* made =
        new ValueField((column.name + "_" + end_name).c_str(), QString("no ") + end_name,
                       QString::fromStdString(column.explanation),
                       [&document, name = column.name, end](std::optional<Value> value) {
                         ColumnRange range = range_of(document.settings(), name);
                         range.*end = value;
                         document.change_settings([&](Settings& settings) { choose_range(settings, range); });
                       });
    const auto refresh = [made, &document, name = column.name, end] {
      made->show_value(range_of(document.settings(), name).*end);
    };
    QObject::connect(&document, &Document::settings_changed, made, refresh);
    refresh();
    return made;
  };
  QWidget* row = make_row(QString::fromStdString(column.title),
                          {field("min", &ColumnRange::min), field("max", &ColumnRange::max)});
  row->setObjectName(column.name);
  return row;
}

/// A row for the calibrated size, and one for each column that has a range or that the user has asked for.
class RangeRows : public QWidget {
 public:
  explicit RangeRows(Document& document) : document_(document) {
    make_column(this);
    connect(&document, &Document::columns_changed, this, [this] {
      qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
      hide();
      if (const Column* size = document_.calibrated_size()) row_for(size->name);
      for (const ColumnRange& range : document_.settings().refinement.ranges) {
        if (find_column(document_.columns(), range.column)) row_for(range.column);
      }
    });
  }

  QWidget* row_for(const std::string& name) {
    auto* row = findChild<QWidget*>(QString::fromStdString(name), Qt::FindDirectChildrenOnly);
    if (!row) layout()->addWidget(row = make_range_row(document_, *find_column(document_.columns(), name)));
    show();
    row->show();
    return row;
  }

 private:
  Document& document_;
};

QComboBox* make_range_choice(Workspace& workspace, RangeRows* rows) {
  const Document& document = workspace.document;
  QComboBox* choice = make_choice("add_filter", {});
  choice->setPlaceholderText("Filter by another column…");
  QObject::connect(&document, &Document::columns_changed, choice, [=, &document] {
    choice->clear();
    for (const Column& column : document.columns()) {
      if (column.measure != Measure::size || column.name == "slice") add_column_item(*choice, column);
    }
  });
  QObject::connect(choice, &QComboBox::activated, choice, [=, &workspace, &document] {
    const Column& column = *find_column(document.columns(), choice->currentData().toString().toStdString());
    choice->setCurrentIndex(-1);
    workspace.appearance.show_measure(column.measure, true);
    rows->row_for(column.name)->findChild<QLineEdit*>()->setFocus();
  });
  return choice;
}

}  // namespace

QWidget* make_filter_panel(Workspace& workspace) {
  Document& document = workspace.document;
  QCheckBox* border = make_check(
      "exclude_border", "Drop those at the border", "Drop components that touch the edge of the image",
      [&document](bool on) {
        document.change_settings([&](Settings& settings) { settings.filters.exclude_border = on; });
      });
  QCheckBox* per_class =
      make_check("per_class", "Per class", "Keep the largest of each value, which removes stray islands",
                 [&document](bool on) {
                   document.change_settings([&](Settings& settings) {
                     settings.refinement.per_class = on;
                     if (on) settings.filters.largest = settings.filters.largest.value_or(1);
                   });
                 });
  QWidget* sizes = make_row(
      "Voxels", {make_limit(document, "min_size", "no min", "The smallest size kept", &Filters::min_size),
                 make_limit(document, "max_size", "no max", "The largest size kept", &Filters::max_size)});
  QObject::connect(&document, &Document::settings_changed, border, [=, &document] {
    const Settings& settings = document.settings();
    const Dataset& dataset = document.dataset();
    sizes->findChild<QLabel*>()->setText(QString::fromStdString(document.columns().at(1).title));
    border->setChecked(settings.filters.exclude_border);
    per_class->setChecked(settings.refinement.per_class);
    per_class->setVisible(
        settings.refinement.per_class ||
        (has_classes({.join = *settings.join, .invert = settings.invert}, dataset.image()) &&
         !dataset.is_binary()));
  });
  auto* ranges = new RangeRows(document);

  auto* panel = new QWidget;
  QVBoxLayout* column = make_column(panel);
  column->addWidget(make_label("FILTERS", "heading"));
  column->addWidget(sizes);
  column->addWidget(ranges);
  column->addWidget(make_range_choice(workspace, ranges));
  column->addWidget(
      make_row("Largest",
               {make_limit(document, "largest", "all",
                           "Keep only this many of the largest; slice by slice, in each", &Filters::largest),
                per_class}));
  column->addWidget(border);
  return panel;
}

}  // namespace blobscope::ui
