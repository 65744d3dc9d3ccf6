#include <QBoxLayout>
#include <QHeaderView>
#include <QMenu>
#include <QPushButton>

#include "ui/model/text.hpp"
#include "ui/widgets/component_view.hpp"
#include "ui/widgets/controls.hpp"
#include "ui/widgets/exporter.hpp"
#include "ui/widgets/panels.hpp"

namespace blobscope::ui {
namespace {

QMenu* make_column_menu(Workspace& workspace, QWidget* parent) {
  using enum Measure;
  auto* menu = new QMenu(parent);
  for (const Measure measure : all_measures()) {
    if (measure == size) continue;
    QAction* action =
        menu->addAction(QString::fromUtf8(title_of(measure)), menu,
                        [measure, &workspace](bool on) { workspace.appearance.show_measure(measure, on); });
    action->setObjectName("column_" + QString::fromUtf8(name_of(measure)));
    action->setCheckable(true);
    QObject::connect(&workspace.appearance, &Appearance::changed, action, [action, measure, &workspace] {
      action->setChecked(workspace.appearance.look().measures.contains(measure));
      action->setEnabled(measure != position || workspace.document.calibrated_size());
    });
  }
  return menu;
}

QWidget* make_heading(Workspace& workspace, QMenu* columns) {
  auto* count = new TextLine("count");
  count->emphasise(1.5);
  QObject::connect(&workspace.document, &Document::labeled, count, [=, &workspace] {
    count->set_text(components_text(workspace.document.labeling().result.count()));
  });
  QPushButton* button = make_button("columns", "Columns", "Choose what to measure", [] {});
  button->setMenu(columns);
  button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  return make_row({}, {count, button});
}

QWidget* make_edit_row(Workspace& workspace) {
  Editor& editor = workspace.editor;
  QPushButton* remove = make_button("delete", "Delete", "Delete the selected components (Del)",
                                    [&editor] { editor.delete_selection(); });
  QPushButton* keep = make_button("keep", "Keep only", "Delete all but the selected components (K)",
                                  [&editor] { editor.keep_selection(); });
  QPushButton* undo =
      make_button("undo", "Undo", "Take the last edit back (Ctrl+Z)", [&editor] { editor.undo(); });
  auto* caption = new TextLine("selected");
  caption->setFixedWidth(caption->fontMetrics().horizontalAdvance("00,000 selected"));
  const auto refresh = [=, &workspace] {
    const std::size_t selected = workspace.selection.labels().size();
    caption->set_text((selected > 0 ? count_text(selected) : "None") + " selected");
    remove->setEnabled(selected > 0);
    keep->setEnabled(selected > 0);
    undo->setEnabled(workspace.editor.can_undo());
  };
  QObject::connect(&workspace.selection, &Selection::chosen, caption, refresh);
  QObject::connect(&workspace.document, &Document::labeled, caption, refresh);
  return make_row({}, {caption, remove, keep, undo});
}

QWidget* make_export_row(Exporter& exporter) {
  auto* caption = new TextLine("export");
  caption->set_text("Export");
  caption->setFixedWidth(caption->fontMetrics().horizontalAdvance("00,000 selected"));
  return make_row({}, {caption,
                       make_button("export_labels", "Labels…", "An image with each component's number",
                                   [&exporter] { exporter.export_labels(); }),
                       make_button("export_mask", "Mask…",
                                   "What is left: a label map with its own values, or else a binary mask",
                                   [&exporter] { exporter.export_mask(); }),
                       make_button("export_table", "Table…", "CSV, with the columns on show",
                                   [&exporter] { exporter.export_table(); })});
}

}  // namespace

QWidget* make_table_panel(Workspace& workspace, ComponentView* table, Exporter& exporter) {
  auto* panel = new QWidget;
  QMenu* columns = make_column_menu(workspace, panel);
  table->horizontalHeader()->setContextMenuPolicy(Qt::CustomContextMenu);
  QObject::connect(table->horizontalHeader(), &QWidget::customContextMenuRequested, columns,
                   [columns] { columns->popup(QCursor::pos()); });

  QVBoxLayout* column = make_column(panel);
  column->setSpacing(0);
  const auto add = [&](QWidget* part, int above, int below) {
    part->setContentsMargins(12, above, 12, below);
    column->addWidget(part);
  };
  add(make_heading(workspace, columns), 10, 2);
  add(make_summary_panel(workspace.document), 0, 4);
  column->addWidget(table, 1);
  add(make_edit_row(workspace), 10, 3);
  add(make_export_row(exporter), 3, 10);
  return panel;
}

}  // namespace blobscope::ui
