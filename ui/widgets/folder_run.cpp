#include "ui/widgets/folder_run.hpp"

#include <QProcess>
#include <QProgressDialog>

#include "ui/model/command_line.hpp"
#include "ui/model/text.hpp"
#include "ui/widgets/dialogs.hpp"

namespace blobscope::ui {
namespace {

void show_outcome(QWidget& window, QProcess& process, const QString& outcome) {
  constexpr int most_lines = 6;
  const QString messages = QString::fromUtf8(process.readAllStandardError()).trimmed();
  const bool succeeded = process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0;
  QMessageBox* box =
      make_message(window, succeeded ? QMessageBox::Information : QMessageBox::Warning, outcome);
  box->setInformativeText(messages.section('\n', 0, most_lines - 1));
  if (messages.count('\n') >= most_lines) box->setDetailedText(messages);
  box->open();
}

}  // namespace

void start_folder_run(QWidget& window, const Workspace& workspace, const std::filesystem::path& folder,
                      const std::filesystem::path& table) try {
  const int images = static_cast<int>(io::images_in(folder).size());
  if (images == 0) return report(window, text_of(folder) + " holds no images.");
  const Document& document = workspace.document;
  if (document.underlay() &&
      std::ranges::any_of(document.settings().refinement.ranges, [&](const ColumnRange& range) {
        const Column* column = find_column(document.columns(), range.column);
        return column && needs_intensities(column->measure);
      })) {
    return report(window,
                  "A filter goes by the underlay's values, and the folder's images have no underlay.");
  }
  const QString labels = unused_name(text_of(table.parent_path() / table.stem()) + "_labels");

  auto* progress = new QProgressDialog("Labeling the folder…", "Cancel", 0, images + 1, &window);
  progress->setWindowTitle("Blobscope");
  progress->setMinimumDuration(0);
  progress->setValue(0);
  auto* process = new QProcess(progress);
  // It prints a line for each image that it has finished.
  const auto done = std::make_shared<int>(0);
  QObject::connect(process, &QProcess::readyReadStandardOutput, progress, [=] {
    *done += static_cast<int>(process->readAllStandardOutput().count('\n'));
    if (!progress->wasCanceled()) progress->setValue(*done);
  });
  QObject::connect(progress, &QProgressDialog::canceled, process, &QProcess::terminate);
  QObject::connect(process, &QProcess::errorOccurred, progress, [=, &window](QProcess::ProcessError error) {
    if (error != QProcess::FailedToStart) return;
    progress->deleteLater();
    report(window, process->program() + ": " + process->errorString());
  });
  QObject::connect(process, &QProcess::finished, progress,
                   [=, &window, before = QFileInfo(text_of(table)).lastModified()] {
                     progress->deleteLater();
                     QString outcome = QString("Labeled %1 of %2 images.").arg(*done).arg(images);
                     if (QFileInfo(text_of(table)).lastModified() != before)
                       outcome += "\nTable: " + text_of(table);
                     if (*done > 0) outcome += "\nLabels: " + labels;
                     show_outcome(window, *process, outcome);
                   });
  // Closing the window ends the run, with nobody left to tell.
  QObject::connect(progress, &QObject::destroyed, process, [process] { process->disconnect(); });
  const bool anatomical = document.dataset().image().geometry.anatomical;
  process->start(command_line_program(),
                 QStringList{"label", text_of(folder), "--each", "--table", text_of(table), "-o",
                             labels + "/", "--format", anatomical ? "nii.gz" : "tif"} +
                     label_options(workspace));
} catch (const Error& error) {
  report(window, error.what());
}

}  // namespace blobscope::ui
