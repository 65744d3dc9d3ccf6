#pragma once

#include <QFileDialog>
#include <QMessageBox>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace blobscope::ui {

// None of these blocks the event loop, and each deletes itself when it is closed.

/// Plain text. The caller opens it.
QMessageBox* make_message(QWidget& window, QMessageBox::Icon icon, const QString& text);
void report(QWidget& window, const QString& message);
/// For a moment, in the status bar.
void announce(QWidget& window, const QString& message);
/// Calls `proceed` if the user presses the button named `verb`, rather than Cancel.
QMessageBox* confirm(QWidget& window, const QString& question, const QString& verb,
                     const std::function<void()>& proceed);

/// A form with OK and Cancel. If `accepted` throws Error, the form shows the message and stays open. Without
/// `accepted`, there is no OK.
QDialog* open_question(QWidget& window, const QString& title, const QString& question,
                       std::initializer_list<QWidget*> fields, const std::function<void()>& accepted);

using PathChosen = std::function<void(const std::filesystem::path&)>;

/// One filter for these endings, and one for all files.
QStringList filters_for(const QString& kind, const std::vector<std::string>& endings);

/// These start in the folder of the last image. Filters are such as "NIfTI (*.nii.gz)".
void choose_file(QWidget& window, const QString& title, const QStringList& filters, const PathChosen& chosen);
void choose_folder(QWidget& window, const QString& title, const PathChosen& chosen);
QFileDialog* choose_new_file(QWidget& window, const QString& title, const QStringList& filters,
                             const QString& name, const PathChosen& chosen);

}  // namespace blobscope::ui
