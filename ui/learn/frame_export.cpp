#include "ui/learn/frame_export.hpp"

#include <QDir>
#include <QImageWriter>
#include <QMenu>
#include <QProgressBar>

#include "engine/core/error.hpp"
#include "ui/learn/slide.hpp"
#include "ui/model/text.hpp"
#include "ui/model/worker.hpp"
#include "ui/widgets/dialogs.hpp"

namespace blobscope::ui {
namespace {

using Times = std::vector<std::size_t>;

constexpr std::size_t most_frames = 1000;

/// Paints a frame, has it written in the background, and goes on to the next.
class FrameExport : public QObject {
 public:
  FrameExport(QWidget& window, Classroom& classroom, Times times, const QDir& folder)
      : window_(window), classroom_(classroom), times_(std::move(times)), folder_(folder) {
    progress_->setTextVisible(false);
    progress_->setMaximum(static_cast<int>(times_.size()));
    dialog_ = open_question(window, "Export frames", "Writing frames to " + folder.path(), {progress_}, {});
    setParent(dialog_);
    connect(dialog_, &QDialog::finished, this, [this, time = classroom.time()] { classroom_.seek(time); });
    write(0);
  }

 private:
  void write(std::size_t index) {
    progress_->setValue(static_cast<int>(index));
    if (index == times_.size())
      return finish(QMessageBox::NoIcon, "Wrote " + counted(index, "frame") + " to " + folder_.path());
    classroom_.seek(times_[index]);
    QImage frame(1920, 1080, QImage::Format_RGB32);
    Chalk chalk(&frame, frame.size(), window_.palette());
    paint_slide(chalk, classroom_);
    chalk.end();
    writer_.run(
        [frame, name = folder_.filePath(QString("frame-%1.png").arg(index + 1, 4, 10, QChar('0')))] {
          QImageWriter file(name);
          if (!file.write(frame)) throw Error((name + ": " + file.errorString()).toStdString());
        },
        [this, index](auto& outcome) {
          try {
            outcome.get();
            if (dialog_->isVisible()) write(index + 1);
          } catch (const std::exception& error) {
            finish(QMessageBox::Warning, error.what());
          }
        });
  }

  void finish(QMessageBox::Icon icon, const QString& outcome) {
    dialog_->accept();
    make_message(window_, icon, outcome)->open();
  }

  QWidget& window_;
  Classroom& classroom_;
  Times times_;
  QDir folder_;
  QProgressBar* progress_ = new QProgressBar;
  QDialog* dialog_ = nullptr;
  Worker writer_;
};

void ask_and_export(QWidget& window, Classroom& classroom, const Times& times) {
  choose_folder(window, "Where should the new folder of frames go?", [&, times](const auto& parent) {
    const Setup& setup = classroom.setup();
    std::string name(name_of(setup.method));
    if (setup.rival) name.append("-against-").append(name_of(*setup.rival));
    const QString folder = unused_name(text_of(parent / name));
    if (!QDir().mkdir(folder)) return report(window, folder + ": the folder cannot be made");
    new FrameExport(window, classroom, times, folder);
  });
}

/// Up to `most` times from the start to the end.
Times spaced_times(const Classroom& classroom, std::size_t most) {
  Times times(std::min(most, classroom.duration() + 1));
  for (std::size_t index = 1; index < times.size(); ++index)
    times[index] = index * classroom.duration() / (times.size() - 1);
  return times;
}

}  // namespace

void offer_exports(QMenu& menu, Classroom& classroom) {
  QObject::connect(&menu, &QMenu::aboutToShow, &menu, [&menu, &classroom] {
    menu.clear();
    const auto offer = [&](const QString& text, const Times& times) {
      const bool too_many = times.size() > most_frames;
      const QString excess = too_many ? ", over the limit of " + count_text(most_frames) : "";
      menu.addAction(text + " (" + counted(times.size(), "frame") + excess + ")", &menu,
                     [&menu, &classroom, times] {
                       ask_and_export(*menu.parentWidget()->window(), classroom, times);
                     })
          ->setEnabled(!too_many);
    };
    offer("This moment", {classroom.time()});
    offer("The end of each phase", classroom.phase_ends());
    if (constexpr std::size_t few = 100; classroom.duration() >= few)
      offer("Evenly spaced", spaced_times(classroom, few));
    offer(classroom.is_race() ? "Every round" : "Every step",
          spaced_times(classroom, classroom.duration() + 1));
  });
}

}  // namespace blobscope::ui
