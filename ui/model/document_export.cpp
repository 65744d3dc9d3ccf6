// The part of Document that writes files.

#include "engine/io/intensity_image.hpp"
#include "ui/model/document.hpp"
#include "ui/model/text.hpp"

namespace blobscope::ui {

std::shared_future<Result> Document::result_of(const std::shared_ptr<const Dataset>& dataset,
                                               const Settings& settings, const Progress& progress) {
  if (dataset == dataset_ && settings == labeling_.settings)
    return std::async(std::launch::deferred, [result = labeling_.result] { return result; });
  const auto label = std::make_shared<std::packaged_task<Result()>>(
      [dataset, settings, stop = progress.stop] { return dataset->pipeline->run(settings, {stop}); });
  std::shared_future<Result> result = label->get_future();
  labeler_.run([label] { (*label)(); }, [](auto&) {});
  return result;
}

void Document::write(const Export& what, const std::filesystem::path& path) {
  io::Source source = dataset_->source;
  if (underlay_) io::protect_files(source, underlay_->source);
  write(what, path, source, dataset_, what.as_shown ? labeling_.settings : settings_);
}

void Document::write(const Export& what, const std::filesystem::path& path, const io::Source& source,
                     const std::shared_ptr<const Dataset>& dataset, const Settings& settings) {
  const Progress progress = activities_.begin("Exporting…");
  writer_.run(
      [what, path, source, progress, result = result_of(dataset, settings, progress)] {
        try {
          result.get();
        } catch (const UsageError& error) {
          throw Error(path.string() + " was not written, as the settings cannot be applied: " +
                      without_dashes(error.what()).toStdString());
        }
        what.write(path, source, result.get(), progress);
      },
      [=, this](auto& outcome) {
        activities_.end(progress);
        try {
          outcome.get();
          if (what.saves_edits) saved_edits_ = settings.refinement.edits;
          Q_EMIT written(path);
        } catch (const Cancelled&) {
          Q_EMIT not_written(path);
        } catch (const std::exception& error) {
          if (settings.device == Device::cpu || !(recover_if_gpu_is_lost() || has_left_gpu_))
            return Q_EMIT failed(QString::fromUtf8(error.what()));
          Settings on_cpu = settings;
          on_cpu.device = Device::cpu;
          write(what, path, source, dataset, on_cpu);
        }
      });
}

}  // namespace blobscope::ui
