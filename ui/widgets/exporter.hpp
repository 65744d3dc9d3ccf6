#pragma once

#include <QObject>

#include "ui/model/workspace.hpp"
#include "ui/widgets/dialogs.hpp"

class QImage;
class QWidget;

namespace blobscope::ui {

class Canvas;

/// As PNG. As with every export, it never replaces the source, and a failure leaves an existing file whole.
void write_picture(const std::filesystem::path& path, const io::Source& source, const QImage& picture,
                   const Progress& progress = {});

/// All that leaves the window, as a file or by the clipboard.
class Exporter : public QObject {
 public:
  Exporter(Workspace& workspace, Canvas& canvas, QWidget& window);

  void export_labels();
  /// A label map keeps its own values; any other image gives a binary mask.
  void export_mask();
  void export_table();
  void export_figure();
  /// These two take the selection, or else all components.
  void export_mesh();
  void copy_rows();
  void copy_command();
  void run_on_folder();

 private:
  QStringList image_filters() const;
  std::vector<std::uint32_t> selected_or_all() const;
  /// `prepare` is called once the file is chosen.
  void choose(const QString& what, const QStringList& filters, const std::function<Export()>& prepare);
  void choose_path(const QString& what, const QStringList& filters, const PathChosen& chosen);

  Workspace& workspace_;
  Document& document_;
  Canvas& canvas_;
  QWidget& window_;
  Worker copier_;
};

}  // namespace blobscope::ui
