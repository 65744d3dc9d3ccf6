#include "ui/graph/graph_mode.hpp"

#include <QActionGroup>
#include <QMainWindow>
#include <QMenu>
#include <QStackedWidget>
#include <QStatusBar>

#include "ui/graph/graph_canvas.hpp"
#include "ui/graph/graph_page.hpp"
#include "ui/model/text.hpp"
#include "ui/widgets/controls.hpp"

namespace blobscope::ui {
namespace {

QActionGroup* add_actions(const Menus& menus, GraphPage& page) {
  auto* group = new QActionGroup(&page);
  group->setExclusive(false);
  const auto add = [&](QMenu* menu, QAction* before, const QString& text, const char* keys,
                       const std::function<void()>& triggered) {
    QAction* action = group->addAction(text);
    action->setShortcut(QKeySequence(keys));
    QObject::connect(action, &QAction::triggered, &page, triggered);
    menu->insertAction(before, action);
  };
  QAction* line_above_quit = menus.file->actions().rbegin()[1];
  add(menus.file, line_above_quit, "Open node &positions…", "Ctrl+U", [&page] { page.choose_positions(); });
  add(menus.file, line_above_quit, "Export &groups…", "Ctrl+S", [&page] { page.export_groups(); });
  add(menus.edit, nullptr, "Select &nothing", "Esc", [&page] { page.document().select_nodes({}); });
  add(menus.edit, nullptr, "Copy as command &line", "Ctrl+Shift+C", [&page] { page.copy_command(); });
  QAction* first = menus.view->actions().front();
  add(menus.view, first, "&Reset the view", "R", [&page] { page.canvas().reset(); });
  add(menus.view, first, "&Zoom to the selection", "F", [&page] { page.canvas().zoom_to_selection(); });
  group->setVisible(false);
  return group;
}

TextLine* make_status(const GraphDocument& document) {
  auto* line = new TextLine("graph_machine", Qt::AlignRight);
  line->setForegroundRole(QPalette::PlaceholderText);
  QObject::connect(&document, &GraphDocument::grouped, line, [line, &document] {
    line->set_text(
        time_text(document.grouping()->result.elapsed.count(), document.grouping()->result.device));
  });
  return line;
}

}  // namespace

void add_graph_mode(QMainWindow& window, QStackedWidget& pages, const Menus& menus, GraphDocument& document,
                    Appearance& appearance) {
  auto* page = new GraphPage(document, appearance, window);
  pages.addWidget(page);
  QActionGroup* actions = add_actions(menus, *page);
  QStatusBar& bar = *window.statusBar();
  const QList<TextLine*> image_lines = bar.findChildren<TextLine*>(Qt::FindDirectChildrenOnly);
  TextLine* status = make_status(document);
  bar.insertPermanentWidget(static_cast<int>(image_lines.size()), status, 4);
  status->hide();

  QObject::connect(&document, &GraphDocument::opened, page, [&pages, page] { pages.setCurrentWidget(page); });
  QObject::connect(&pages, &QStackedWidget::currentChanged, page, [=, &pages] {
    const bool shown = pages.currentWidget() == page;
    menus.for_image->setVisible(!shown);
    actions->setVisible(shown);
    for (TextLine* line : image_lines) line->setVisible(!shown);
    status->setVisible(shown);
  });
}

}  // namespace blobscope::ui
