#include "ui/graph/graph_page.hpp"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QPushButton>

#include "ui/graph/graph_canvas.hpp"
#include "ui/graph/graph_panel.hpp"
#include "ui/graph/group_table.hpp"
#include "ui/model/command_line.hpp"
#include "ui/model/text.hpp"
#include "ui/widgets/controls.hpp"
#include "ui/widgets/dialogs.hpp"

namespace blobscope::ui {
namespace {

QWidget* make_group_panel(GraphPage& page, GroupTable* table) {
  const GraphDocument& document = page.document();
  auto* count = new TextLine("group_count");
  count->emphasise(1.5);
  auto* kept = new TextLine("kept");
  QObject::connect(&document, &GraphDocument::grouped, count, [=, &document] {
    const GraphResult& result = document.grouping()->result;
    count->set_text(components_text(result.count()));
    kept->set_text(
        QString("%1 of %2 kept").arg(count_text(result.kept_edges), counted(result.kept.size(), "edge")));
  });
  auto* panel = new QWidget;
  QVBoxLayout* column = make_column(panel);
  column->setSpacing(0);
  const auto add = [&](QWidget* part, int above, int below) {
    QWidget* row = make_row({}, {part});
    row->setContentsMargins(12, above, 12, below);
    column->addWidget(row);
  };
  add(count, 10, 2);
  add(kept, 0, 4);
  column->addWidget(table, 1);
  add(make_button("export_groups", "Export groups…", "CSV, with each node's id and component",
                  [&page] { page.export_groups(); }),
      10, 10);
  return panel;
}

}  // namespace

GraphPage::GraphPage(GraphDocument& document, const Appearance& appearance, QWidget& window)
    : document_(document), window_(window), canvas_(new GraphCanvas(document)) {
  auto* table = new GroupTable(document);
  addWidget(make_graph_panel(document, *canvas_, [this] { choose_positions(); }));
  addWidget(canvas_);
  addWidget(make_group_panel(*this, table));
  setHandleWidth(1);
  setStretchFactor(1, 1);
  setCollapsible(1, false);
  const int digit = fontMetrics().horizontalAdvance('0');
  setSizes({39 * digit, canvas_->minimumWidth(), 58 * digit});

  const auto follow_palette = [this, table, &appearance] {
    canvas_->set_palette(appearance.look().palette);
    table->set_palette(appearance.look().palette);
  };
  connect(&appearance, &Appearance::palette_changed, this, follow_palette);
  connect(table, &QTableView::activated, canvas_, &GraphCanvas::zoom_to_selection);
  connect(&document, &GraphDocument::failed, this,
          [this](const QString& message) { report(window_, message); });
  connect(&document, &GraphDocument::written, this,
          [this](const auto& path) { announce(window_, "Exported " + text_of(path)); });
}

void GraphPage::choose_positions() {
  choose_file(window_, "Open node positions", filters_for("Tables", io::edge_list_endings()),
              [this](const auto& path) { document_.open_positions(path); });
}

void GraphPage::export_groups() {
  const QFileDialog* dialog = choose_new_file(window_, "Export the groups", {"CSV (*.csv)"},
                                              text_of(document_.network()->path.stem()) + "_groups",
                                              [this](const auto& path) { document_.write_groups(path); });
  connect(&document_, &GraphDocument::opened, dialog, &QDialog::reject);
}

void GraphPage::copy_command() {
  QGuiApplication::clipboard()->setText(graph_command(document_.network()->path, document_.settings()));
  announce(window_, "Copied the command. Add -o GROUPS.csv to save its result.");
}

}  // namespace blobscope::ui
