#pragma once

#include <QMainWindow>

#include "ui/model/workspace.hpp"
#include "ui/widgets/exporter.hpp"
#include "ui/widgets/opener.hpp"

class QSplitter;

namespace blobscope::ui {

class Canvas;
class GraphDocument;

/// Lays the panels out around the views.
class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  MainWindow();
  ~MainWindow() override;

  Workspace& workspace() { return workspace_; }
  GraphDocument& graphs() { return *graphs_; }
  Canvas& canvas() { return *canvas_; }
  void setVisible(bool visible) override;
  /// For unattended runs: handles events until nothing is being opened, labeled, measured, written or drawn.
  void wait_until_idle();

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  QWidget* make_sidebar();
  void make_room_for_table(int width);
  void name_after(const std::filesystem::path& path);
  bool is_idle() const;

  Workspace workspace_;
  std::unique_ptr<GraphDocument> graphs_;
  Canvas* canvas_;
  QSplitter* splitter_;
  Opener opener_;
  Exporter exporter_;
  bool may_discard_edits_ = false;
  bool warm_ = false;
};

}  // namespace blobscope::ui
