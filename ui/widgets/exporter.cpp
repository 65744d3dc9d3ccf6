#include "ui/widgets/exporter.hpp"

#include <QBuffer>
#include <QClipboard>
#include <QGuiApplication>
#include <numeric>

#include "engine/io/support/naming_errors.hpp"
#include "engine/io/support/output_file.hpp"
#include "engine/io/write.hpp"
#include "ui/model/command_line.hpp"
#include "ui/model/text.hpp"
#include "ui/render/mesh_export.hpp"
#include "ui/widgets/canvas.hpp"
#include "ui/widgets/figure.hpp"
#include "ui/widgets/folder_run.hpp"

namespace blobscope::ui {

void write_picture(const std::filesystem::path& path, const io::Source& source, const QImage& picture,
                   const Progress& progress) {
  io::naming_errors(path, [&] {
    if (io::lower_case(path.extension().string()) != ".png") throw UsageError("the name must end in .png");
    io::require_not_source(path, source);
    QBuffer encoded;
    if (!picture.save(&encoded, "PNG")) throw Error("the views could not be drawn at this size");
    give_up_if(progress.stop);
    io::OutputFile file(path);
    file.write(std::as_bytes(std::span(encoded.data())));
    file.commit();
  });
}

Exporter::Exporter(Workspace& workspace, Canvas& canvas, QWidget& window)
    : workspace_(workspace), document_(workspace.document), canvas_(canvas), window_(window) {
  connect(&document_, &Document::failed, this, [this](const QString& message) { report(window_, message); });
  connect(&document_, &Document::written, this,
          [this](const auto& path) { announce(window_, "Exported " + text_of(path)); });
  connect(&document_, &Document::not_written, this, [this](const auto& path) {
    announce(window_, "Cancelled; nothing was written to " + text_of(path));
  });
}

QStringList Exporter::image_filters() const {
  const Image& image = document_.dataset().image();
  QStringList filters{"NIfTI (*.nii.gz)", "NIfTI, uncompressed (*.nii)", "TIFF (*.tif)"};
  if (!image.geometry.anatomical) filters.prepend(filters.takeLast());
  if (image.shape().dimensions() == 2) filters << "PNG (*.png)";
  return filters;
}

std::vector<std::uint32_t> Exporter::selected_or_all() const {
  if (!workspace_.selection.is_empty()) return workspace_.selection.labels();
  std::vector<std::uint32_t> all(document_.labeling().result.count());
  std::iota(all.begin(), all.end(), 1);
  return all;
}

void Exporter::choose(const QString& what, const QStringList& filters,
                      const std::function<Export()>& prepare) {
  choose_path(what, filters, [this, prepare](const auto& path) { document_.write(prepare(), path); });
}

void Exporter::choose_path(const QString& what, const QStringList& filters, const PathChosen& chosen) {
  const QString name = text_of(io::stem_of(document_.dataset().source.path)) + "_" + what;
  const QFileDialog* dialog = choose_new_file(window_, "Export the " + what, filters, name, chosen);
  // The name that the user gives is meant for this image, and not for one that was still being opened.
  connect(&document_, &Document::opened, dialog, &QDialog::reject);
}

void Exporter::export_labels() {
  choose("labels", image_filters(), [] { return Export{io::write_labels, true}; });
}

void Exporter::export_mask() {
  const auto write = [](const auto& path, const io::Source& source, const Result& result,
                        const Progress& progress) {
    (has_classes(result.rule, *source.image) ? io::write_classes : io::write_mask)(path, source, result,
                                                                                   progress);
  };
  choose("mask", image_filters(), [write] { return Export{write, true}; });
}

void Exporter::export_table() {
  choose("table", {"CSV (*.csv)"}, [this] {
    return Export{[measures = optional_among(workspace_.appearance.look().measures),
                   intensity = document_.settings().refinement.intensity](
                      const auto& path, const auto& source, const auto& result, const Progress& progress) {
      io::require_table_ending(path);
      io::write_table(path, source, result, measures, intensity, progress);
    }};
  });
}

void Exporter::export_figure() {
  choose_path("figure", {"PNG (*.png)"}, [this](const std::filesystem::path& chosen) {
    draw_figure(canvas_, [this, chosen](const QImage& figure) {
      const auto write = [figure](const auto& path, const auto& source, const auto&,
                                  const Progress& progress) {
        write_picture(path, source, figure, progress);
      };
      document_.write({.write = write, .as_shown = true}, chosen);
    });
  });
}

void Exporter::export_mesh() {
  choose("mesh", {"STL (*.stl)", "PLY (*.ply)"}, [this] {
    // The selection's numbers are those of the labeling on show.
    return Export{
        .write = [labels = selected_or_all()](
                     const auto& path, const auto& source, const auto& result,
                     const Progress& progress) { write_mesh(path, source, result, labels, progress); },
        .as_shown = true};
  });
}

void Exporter::copy_rows() {
  const std::vector<std::uint32_t> labels = selected_or_all();
  const Progress progress = workspace_.activities.begin("Copying…", std::chrono::milliseconds(200));
  copier_.run([list = workspace_.table.text_of_rows(labels), progress] { return list(progress); },
              [this, progress, count = labels.size()](auto& outcome) {
                workspace_.activities.end(progress);
                if (progress.stop.stop_requested()) return;
                try {
                  QGuiApplication::clipboard()->setText(outcome.get());
                  announce(window_, "Copied " + components_text(count));
                } catch (const std::exception& error) {
                  report(window_, error.what());
                  document_.recover_if_gpu_is_lost();
                }
              });
}

void Exporter::copy_command() {
  const auto copy = [this] {
    QGuiApplication::clipboard()->setText(label_command(workspace_));
    announce(window_, "Copied the command. Add -o LABELS or --table FILE.csv to save its result.");
  };
  if (!workspace_.editor.can_undo()) return copy();
  confirm(window_, "The command repeats the rule and the filters, but not what you deleted by hand.",
          "Copy it anyway", copy);
}

void Exporter::run_on_folder() {
  choose_folder(window_, "Label each image in a folder with these settings", [this](const auto& folder) {
    choose_new_file(window_, "Save one table for all images; their labels go into a new folder beside it",
                    {"CSV (*.csv)"}, text_of(folder / "components"), [this, folder](const auto& table) {
                      start_folder_run(window_, workspace_, folder, table);
                    });
  });
}

}  // namespace blobscope::ui
