#include <QProgressBar>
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

QString machine_text(const Document& document, const PaintPath& path) {
  const Result& result = document.labeling().result;
  QStringList parts{time_text(result.elapsed.count(), result.device())};
  if (document.has_left_gpu() && result.device() == Device::cpu) parts.last() += ", as the GPU has failed";
  if (!path.renderer.isEmpty()) parts << (path.interop ? "CUDA–OpenGL interop" : "texture upload");
  if (path.reduction > 1) parts << QString("3D view reduced to 1:%1").arg(path.reduction);
  return parts.join(separator);
}

QWidget* make_activity(Activities& activities) {
  auto* doing = new TextLine("activity", Qt::AlignRight);
  auto* progress = new QProgressBar;
  progress->setTextVisible(false);
  QPushButton* cancel = make_button("cancel", "Cancel", "Stop, and leave all as it was",
                                    [&activities] { activities.cancel_shown(); });
  cancel->setStyleSheet("padding: 1px 10px");
  QWidget* row = make_row({}, {doing, progress, cancel});
  row->setFixedWidth(300);
  row->hide();
  QObject::connect(&activities, &Activities::changed, row, [=, &activities] {
    doing->set_text(activities.title());
    progress->setRange(0, activities.percent() % 100 > 0 ? 100 : 0);
    progress->setValue(activities.percent());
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
