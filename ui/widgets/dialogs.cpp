#include "ui/widgets/dialogs.hpp"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>
#include <QStatusTipEvent>

#include "ui/model/preferences.hpp"
#include "ui/model/text.hpp"
#include "ui/widgets/controls.hpp"

namespace blobscope::ui {
namespace {

/// "nii.gz" from "NIfTI (*.nii.gz)".
QString ending_of(const QString& filter) { return filter.section("*.", 1, 1).chopped(1); }

QFileDialog* make_file_dialog(QWidget& window, const QString& title, const PathChosen& chosen) {
  const QStringList recent = recent_files();
  auto* dialog =
      new QFileDialog(&window, title, recent.isEmpty() ? QString() : QFileInfo(recent.front()).path());
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  QObject::connect(dialog, &QFileDialog::fileSelected, &window,
                   [chosen](const QString& path) { chosen(path_of(path)); });
  return dialog;
}

}  // namespace

QMessageBox* make_message(QWidget& window, QMessageBox::Icon icon, const QString& text) {
  auto* box = new QMessageBox(icon, "Blobscope", {}, QMessageBox::NoButton, &window);
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->setTextFormat(Qt::PlainText);
  box->setText(text);
  return box;
}

void report(QWidget& window, const QString& message) {
  make_message(window, QMessageBox::Warning, message)->open();
}

void announce(QWidget& window, const QString& message) {
  QStatusTipEvent event(message);
  QCoreApplication::sendEvent(&window, &event);
}

QMessageBox* confirm(QWidget& window, const QString& question, const QString& verb,
                     const std::function<void()>& proceed) {
  QMessageBox* box = make_message(window, QMessageBox::Question, question);
  QPushButton* button = box->addButton(verb, QMessageBox::AcceptRole);
  button->setObjectName("proceed");
  box->setDefaultButton(box->addButton(QMessageBox::Cancel));
  QObject::connect(box, &QDialog::accepted, &window, proceed);
  box->open();
  return box;
}

QDialog* open_question(QWidget& window, const QString& title, const QString& question,
                       std::initializer_list<QWidget*> fields, const std::function<void()>& accepted) {
  auto* dialog = new QDialog(&window);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(title);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  if (accepted) buttons->addButton(QDialogButtonBox::Ok)->setDefault(true);
  QLabel* refusal = make_label({}, "alarm");
  refusal->setObjectName("refusal");
  refusal->hide();
  QVBoxLayout* column = make_column(dialog);
  column->setContentsMargins(16, 16, 16, 16);
  column->addWidget(make_label(question));
  for (QWidget* field : fields) column->addWidget(field);
  column->addWidget(refusal);
  column->addSpacing(6);
  column->addWidget(buttons);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, [=] {
    try {
      accepted();
      dialog->accept();
    } catch (const Error& error) {
      refusal->setText(without_dashes(error.what()));
      refusal->show();
      dialog->resize(dialog->width(), column->heightForWidth(dialog->width()));
    }
  });
  dialog->setMinimumWidth(420);
  dialog->open();
  return dialog;
}

QStringList filters_for(const QString& kind, const std::vector<std::string>& endings) {
  QStringList patterns;
  for (const std::string& ending : endings) patterns << "*" + QString::fromStdString(ending);
  return {kind + " (" + patterns.join(' ') + ")", "All files (*)"};
}

void choose_file(QWidget& window, const QString& title, const QStringList& filters,
                 const PathChosen& chosen) {
  QFileDialog* dialog = make_file_dialog(window, title, chosen);
  dialog->setFileMode(QFileDialog::ExistingFile);
  dialog->setOption(QFileDialog::HideNameFilterDetails);
  dialog->setNameFilters(filters);
  dialog->open();
}

void choose_folder(QWidget& window, const QString& title, const PathChosen& chosen) {
  QFileDialog* dialog = make_file_dialog(window, title, chosen);
  dialog->setFileMode(QFileDialog::Directory);
  dialog->open();
}

QFileDialog* choose_new_file(QWidget& window, const QString& title, const QStringList& filters,
                             const QString& name, const PathChosen& chosen) {
  QFileDialog* dialog = make_file_dialog(window, title, chosen);
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setNameFilters(filters);
  // The dialog adds the ending itself, so that it asks before replacing the file that will be written.
  dialog->setDefaultSuffix(ending_of(filters.front()));
  dialog->selectFile(name + "." + dialog->defaultSuffix());
  QObject::connect(dialog, &QFileDialog::filterSelected, dialog, [dialog](const QString& filter) {
    const QString old_ending = "." + dialog->defaultSuffix();
    const QString typed = QFileInfo(dialog->selectedFiles().value(0)).fileName();
    dialog->setDefaultSuffix(ending_of(filter));
    if (typed.endsWith(old_ending))
      dialog->selectFile(typed.chopped(old_ending.size()) + "." + ending_of(filter));
  });
  dialog->open();
  return dialog;
}

}  // namespace blobscope::ui
