#include "ui/model/preferences.hpp"

#include <QDir>
#include <QSettings>

namespace blobscope::ui {

QStringList recent_files() {
  QStringList files = QSettings().value("recent").toStringList();
  files.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
  return files;
}

void remember_file(const QString& path) {
  constexpr int most_files = 10;
  QStringList files = QSettings().value("recent").toStringList();
  files.prepend(QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
  files.removeDuplicates();
  QSettings().setValue("recent", files.mid(0, most_files));
}

// Qt's own answer goes by the arguments, which it is not given.
QString program_folder() { return QFileInfo(QFile::symLinkTarget("/proc/self/exe")).path(); }

QStringList sample_files() {
  const QDir folder(program_folder() + "/../share/blobscope/samples");
  QStringList files;
  for (const QFileInfo& file : folder.entryInfoList({"*.nii.gz", "*.png", "*.jpg", "*.tif"}, QDir::Files)) {
    files << file.canonicalFilePath();
  }
  return files;
}

}  // namespace blobscope::ui
