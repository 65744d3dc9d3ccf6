#include "ui/widgets/main_window.hpp"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QDropEvent>
#include <QMenu>
#include <QMimeData>
#include <QScreen>
#include <QScrollArea>
#include <QSettings>
#include <QSplitter>
#include <QStackedWidget>

#include "ui/graph/graph_document.hpp"
#include "ui/graph/graph_mode.hpp"
#include "ui/learn/learn_mode.hpp"
#include "ui/model/text.hpp"
#include "ui/widgets/canvas.hpp"
#include "ui/widgets/component_view.hpp"
#include "ui/widgets/controls.hpp"
#include "ui/widgets/dialogs.hpp"
#include "ui/widgets/menus.hpp"
#include "ui/widgets/navigator.hpp"
#include "ui/widgets/panels.hpp"

namespace blobscope::ui {
namespace {

/// Empty unless exactly one local file or folder is dropped.
QString dropped_path(const QDropEvent& event) {
  const QList<QUrl> urls = event.mimeData()->urls();
  return urls.size() == 1 ? urls.front().toLocalFile() : QString();
}

}  // namespace

MainWindow::MainWindow()
    : graphs_(std::make_unique<GraphDocument>(workspace_.activities)),
      canvas_(new Canvas(workspace_)),
      splitter_(new QSplitter),
      opener_(workspace_.document, *graphs_, *this),
      exporter_(workspace_, *canvas_, *this) {
  Document& document = workspace_.document;
  new Navigator(workspace_, *canvas_);
  splitter_->addWidget(make_sidebar());
  splitter_->addWidget(canvas_);
  auto* table = new ComponentView(workspace_);
  splitter_->addWidget(make_table_panel(workspace_, table, exporter_));
  connect(table, &QTableView::activated, canvas_, &Canvas::zoom_to_selection);
  // Queued, as the splitter has no sizes until the first image has brought it on show.
  connect(
      &workspace_.table, &ComponentModel::modelReset, this,
      [this, table] { make_room_for_table(table->whole_width()); }, Qt::QueuedConnection);
  splitter_->setHandleWidth(1);
  splitter_->setStretchFactor(1, 1);
  splitter_->setCollapsible(1, false);
  const int digit = fontMetrics().horizontalAdvance('0');
  splitter_->setSizes({39 * digit, canvas_->minimumWidth(), 54 * digit});

  auto* pages = new QStackedWidget;
  pages->addWidget(make_start_page(opener_));
  pages->addWidget(splitter_);
  setCentralWidget(pages);
  setStatusBar(make_status_bar(workspace_, *canvas_));
  const Menus menus = add_menus(*this, workspace_, opener_, exporter_, *canvas_);
  table->addActions(menus.edit->actions());
  table->setContextMenuPolicy(Qt::ActionsContextMenu);
  add_graph_mode(*this, *pages, menus, *graphs_, workspace_.appearance);
  add_learn_mode(*this, *pages, workspace_);
  setAcceptDrops(true);
  setWindowTitle("Blobscope");

  const auto show_image = [this, pages] {
    name_after(workspace_.document.dataset().source.path);
    pages->setCurrentWidget(splitter_);
    canvas_->setFocus();
  };
  connect(&document, &Document::opened, this, show_image);
  // Taking an image on and painting every panel anew would together hold the input up for too long.
  connect(&document, &Document::opened, pages, [pages] {
    pages->setUpdatesEnabled(false);
    QTimer::singleShot(1, pages, [pages] { pages->setUpdatesEnabled(true); });
  });
  // The image stays open behind a graph, so that its edits are not lost.
  QAction* back = menus.view->addAction("Back to the i&mage", this, show_image);
  back->setVisible(false);
  connect(&document, &Document::opened, back, [back] { back->setVisible(false); });
  connect(back, &QAction::triggered, back, [back] { back->setVisible(false); });
  connect(graphs_.get(), &GraphDocument::opened, this, [this, back] {
    name_after(graphs_->network()->path);
    back->setVisible(workspace_.document.is_open());
  });

  const QSettings saved;
  if (!restoreGeometry(saved.value("geometry").toByteArray())) {
    resize(QSize(1680, 980).boundedTo(screen()->availableSize()));
  }
  splitter_->restoreState(saved.value("panels").toByteArray());
  if (saved.value("colour_blind_safe").toBool())
    workspace_.appearance.set_palette(Palette::colour_blind_safe);
}

// The widgets refer to the workspace, which would otherwise be destroyed before them.
MainWindow::~MainWindow() {
  hide();
  qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

QWidget* MainWindow::make_sidebar() {
  auto* panels = new QWidget;
  QVBoxLayout* column = make_column(panels);
  column->setContentsMargins(14, 12, 14, 12);
  column->addWidget(make_image_panel(workspace_.document, opener_));
  column->addWidget(make_rule_panel(workspace_.document, workspace_.curve));
  column->addWidget(make_filter_panel(workspace_));
  column->addWidget(make_display_panel(workspace_));
  column->addStretch();

  auto* sidebar = new QScrollArea;
  sidebar->setWidget(panels);
  sidebar->setWidgetResizable(true);
  sidebar->setFrameShape(QFrame::NoFrame);
  return sidebar;
}

void MainWindow::make_room_for_table(int width) {
  QList<int> sizes = splitter_->sizes();
  const int more = std::min(width, (sizes[1] + sizes[2]) / 2) - sizes[2];
  if (more <= 0 || sizes[2] == 0) return;
  sizes[1] -= more;
  sizes[2] += more;
  splitter_->setSizes(sizes);
}

void MainWindow::name_after(const std::filesystem::path& path) {
  // Qt would take "[*]" for its own placeholder, unless it is doubled.
  setWindowTitle(name_of_file(path).replace("[*]", "[*][*]") + " – Blobscope");
}

void MainWindow::setVisible(bool visible) {
  // Starting OpenGL and VTK takes too long to do in front of the user. Drawing the views once, unseen, does
  // it.
  if (visible && !std::exchange(warm_, true)) {
    create();
    layout()->activate();
    splitter_->resize(centralWidget()->size());
    splitter_->grab();
  }
  QMainWindow::setVisible(visible);
}

bool MainWindow::is_idle() const {
  return !workspace_.is_busy() && centralWidget()->updatesEnabled() &&
         (!canvas_->isVisible() || canvas_->is_finished());
}

void MainWindow::wait_until_idle() {
  QCoreApplication::processEvents();
  while (!is_idle()) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

void MainWindow::closeEvent(QCloseEvent* event) {
  if (workspace_.document.has_unsaved_edits() && !may_discard_edits_) {
    event->ignore();
    confirm(*this, "You have deleted components by hand, and not exported the labels or the mask since.",
            "Quit anyway", [this] {
              may_discard_edits_ = true;
              QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
            });
    return;
  }
  QSettings saved;
  saved.setValue("geometry", saveGeometry());
  saved.setValue("colour_blind_safe", workspace_.appearance.look().palette == Palette::colour_blind_safe);
  if (workspace_.document.is_open()) saved.setValue("panels", splitter_->saveState());
  QMainWindow::closeEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  // Always as a copy: accepting a move would let the file manager delete the file.
  if (dropped_path(*event).isEmpty()) return;
  event->setDropAction(Qt::CopyAction);
  event->accept();
}

void MainWindow::dropEvent(QDropEvent* event) {
  event->setDropAction(Qt::CopyAction);
  event->accept();
  opener_.open({path_of(dropped_path(*event))});
}

}  // namespace blobscope::ui
