#include <QBasicTimer>
#include <QPainter>
#include <QPushButton>
#include <QStatusBar>

#include "ui/model/text.hpp"
#include "ui/widgets/canvas.hpp"
#include "ui/widgets/controls.hpp"
#include "ui/widgets/panels.hpp"

namespace blobscope::ui {
namespace {

const QString separator = "   ·   ";

QString outcome_text(const Result& result) {
  return QStringList{components_text(result.count()), QString::fromStdString(describe(result.rule)),
                     QString(result.slices ? "%1-connected in each slice" : "%1-connected")
                         .arg(static_cast<int>(result.connectivity)),
                     QString("%1% foreground").arg(100 * result.foreground_fraction(), 0, 'g', 3)}
      .join(separator);
}

/// Why the CPU has labeled, where that may surprise.
QString excuse_text(const Document& document) {
  const Labeling& labeling = document.labeling();
  const bool left = document.has_left_gpu();
  if (labeling.result.device() == Device::cuda || (labeling.settings.device == Device::cpu && !left))
    return {};
  const GpuStatus& gpu = gpu_status();
  if (gpu.usable) return left ? ", as the GPU has failed" : "";
  return left || gpu.has_driver ? ": " + QString::fromStdString(gpu.description) : "";
}

QString machine_text(const Document& document, const PaintPath& path) {
  const Result& result = document.labeling().result;
  QStringList parts{time_text(result.elapsed.count(), result.device()) + excuse_text(document)};
  if (!path.renderer.isEmpty()) parts << (path.interop ? "CUDA–OpenGL interop" : "texture upload");
  if (path.reduction > 1) parts << QString("3D view reduced to 1:%1").arg(path.reduction);
  return parts.join(separator);
}

/// Where the share is unknown, a piece of it steps along. QProgressBar would glide, and under software OpenGL
/// those sixty frames a second take the cores from the work itself.
class ProgressLine : public QWidget {
 public:
  explicit ProgressLine(const Activities& activities) : activities_(activities) { setFixedHeight(4); }

 protected:
  void showEvent(QShowEvent*) override { pace_.start(std::chrono::milliseconds(300), this); }
  void hideEvent(QHideEvent*) override { pace_.stop(); }
  void timerEvent(QTimerEvent*) override {
    step_ = (step_ + 1) % steps;
    update();
  }

  void paintEvent(QPaintEvent*) override {
    const int percent = activities_.percent();
    const QRect done = percent % 100 > 0 ? QRect(0, 0, width() * percent / 100, height())
                                         : QRect(width() * step_ / steps, 0, width() / steps, height());
    QPainter painter(this);
    painter.fillRect(rect(), palette().mid());
    painter.fillRect(done, palette().accent());
  }

 private:
  static constexpr int steps = 5;

  const Activities& activities_;
  QBasicTimer pace_;
  int step_ = 0;
};

QWidget* make_activity(Activities& activities) {
  auto* doing = new TextLine("activity", Qt::AlignRight);
  QPushButton* cancel = make_button("cancel", "Cancel", "Stop, and leave all as it was",
                                    [&activities] { activities.cancel_shown(); });
  cancel->setStyleSheet("padding: 1px 10px");
  // A taller status bar would resize the views, and have them drawn anew.
  cancel->setFixedHeight(doing->sizeHint().height());
  QWidget* row = make_row({}, {doing, new ProgressLine(activities), cancel});
  row->setFixedWidth(300);
  row->hide();
  QObject::connect(&activities, &Activities::changed, row, [=, &activities] {
    doing->set_text(activities.title());
    row->setVisible(!activities.title().isEmpty());
  });
  return row;
}

}  // namespace

QStatusBar* make_status_bar(Workspace& workspace, const Canvas& canvas) {
  const Document& document = workspace.document;
  auto* bar = new QStatusBar;
  auto* outcome = new TextLine("outcome");
  auto* machine = new TextLine("machine", Qt::AlignRight);
  machine->setForegroundRole(QPalette::PlaceholderText);
  bar->setSizeGripEnabled(false);
  bar->setContentsMargins(10, 2, 10, 2);
  bar->addWidget(outcome, 5);
  bar->addPermanentWidget(machine, 4);
  bar->addPermanentWidget(make_activity(workspace.activities));

  const auto refresh = [=, &document, &canvas] {
    outcome->set_text(outcome_text(document.labeling().result));
    machine->set_text(machine_text(document, canvas.paint_path()));
  };
  QObject::connect(&document, &Document::labeled, bar, refresh);
  QObject::connect(&document, &Document::labeled, bar, &QStatusBar::clearMessage);
  QObject::connect(&canvas, &Canvas::paint_path_changed, bar, [=, &canvas] {
    const PaintPath& path = canvas.paint_path();
    const QString how = path.interop ? "Labels go from CUDA to the screen without leaving the GPU."
                                     : "Labels are uploaded: " + path.reason_for_upload + ".";
    machine->setToolTip(plain_tip("Drawn by " + path.renderer + ".\n" + how));
    refresh();
  });
  auto* fade = new QTimer(bar);
  fade->setSingleShot(true);
  fade->setInterval(6000);
  QObject::connect(fade, &QTimer::timeout, bar, &QStatusBar::clearMessage);
  QObject::connect(bar, &QStatusBar::messageChanged, fade, qOverload<>(&QTimer::start));
  return bar;
}

}  // namespace blobscope::ui
