#include "ui/learn/learn_mode.hpp"

#include <QMainWindow>
#include <QMenuBar>
#include <QStackedWidget>
#include <QStatusBar>

#include "ui/learn/learn_view.hpp"
#include "ui/model/workspace.hpp"

namespace blobscope::ui {
namespace {

/// Enough to choose a crop from, and little enough for the slowest algorithm to be timed on.
constexpr std::int64_t largest_mask_side = 1024;

std::optional<classic::Grid> foreground_around_crosshair(const Workspace& workspace) try {
  if (!workspace.document.is_open()) return std::nullopt;
  const LabelVolume& labels = *workspace.document.labeling().result.labels;
  const Shape shape = labels.shape();
  const Voxel& crosshair = workspace.selection.crosshair();
  classic::Grid mask{static_cast<int>(std::min(shape.x, largest_mask_side)),
                     static_cast<int>(std::min(shape.y, largest_mask_side))};
  const std::int64_t left = std::clamp<std::int64_t>(crosshair[0] - mask.width / 2, 0, shape.x - mask.width);
  const std::int64_t top = std::clamp<std::int64_t>(crosshair[1] - mask.height / 2, 0, shape.y - mask.height);
  std::vector<std::uint32_t> row(mask.width);
  for (int y = 0; y < mask.height; ++y) {
    labels.read((crosshair[2] * shape.y + top + y) * shape.x + left, row);
    std::ranges::transform(row, &mask.at(0, y), [](std::uint32_t label) { return label != 0; });
  }
  return mask;
} catch (const DeviceError&) {
  workspace.document.recover_if_gpu_is_lost();
  throw;
}

class LearnAction : public QAction {
 public:
  LearnAction(QMainWindow& window, QStackedWidget& pages, const Workspace& workspace)
      : QAction("&Learn mode", &window) {
    setObjectName("learn");
    setShortcut(Qt::Key_F2);
    setCheckable(true);
    connect(this, &QAction::triggered, this, [this, &pages, &workspace](bool on) {
      if (on) earlier_page_ = pages.currentWidget();
      if (view_ == nullptr) {
        view_ = new LearnView([&workspace] { return foreground_around_crosshair(workspace); },
                              [this] { trigger(); });
        pages.addWidget(view_);
      }
      pages.setCurrentWidget(on ? view_ : earlier_page_);
      if (on) view_->setFocus();
    });
    // Opening an image leaves Learn mode too.
    connect(&pages, &QStackedWidget::currentChanged, this, [this, &window, &pages] {
      setChecked(view_ != nullptr && pages.currentWidget() == view_);
      window.statusBar()->setVisible(!isChecked());
    });
  }

 private:
  QWidget* view_ = nullptr;
  QWidget* earlier_page_ = nullptr;
};

}  // namespace

void add_learn_mode(QMainWindow& window, QStackedWidget& pages, const Workspace& workspace) {
  auto* menu = new QMenu("&Learn", &window);
  menu->addAction(new LearnAction(window, pages, workspace));
  menu->addAction("&Full screen", Qt::Key_F11, &window,
                  [&window] { window.setWindowState(window.windowState() ^ Qt::WindowFullScreen); });
  window.menuBar()->insertMenu(window.menuBar()->actions().back(), menu);
}

}  // namespace blobscope::ui
