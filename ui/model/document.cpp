#include "ui/model/document.hpp"

#include <utility>

#include "engine/io/intensity_image.hpp"

namespace blobscope::ui {
namespace {

/// A labeling that takes longer is shown in the status bar, and given up for newer settings.
constexpr std::chrono::milliseconds patience(500);

}  // namespace

Document::Document(Activities& activities) : activities_(activities) {
  connect(&activities, &Activities::cancelled, this, [this](const std::stop_token& stop) {
    if (opening_ && opening_->stop == stop) cancel_opening();
    if (!relabeling_ || relabeling_->stop != stop) return;
    settings_ = labeling_.settings;
    Q_EMIT settings_changed();
  });
}

Document::~Document() {
  if (opening_) activities_.cancel(*opening_);
  if (relabeling_) activities_.cancel(*relabeling_);
}

void Document::open(const OpenRequest& request) {
  cancel_opening();
  opening_ = activities_.begin("Opening…");
  io::ReadOptions options = request.options;
  options.stop = opening_->stop;
  options.progress = opening_->report;
  reader_.run(
      [request, options, grid = request.as_underlay ? dataset_ : nullptr] {
        io::Source source =
            grid ? io::read_intensity_image(request.path, options, grid->image(), grid->options)
                 : io::read_image(request.path, options);
        auto dataset = std::make_shared<const Dataset>(dataset_of(std::move(source), request.options));
        return std::pair{dataset,
                         grid ? Labeling() : first_labeling(*dataset, request.settings, {options.stop})};
      },
      [this, request, stop = options.stop](auto& outcome) {
        if (stop.stop_requested()) return;
        cancel_opening();
        std::pair<std::shared_ptr<const Dataset>, Labeling> read;
        try {
          read = outcome.get();
        } catch (const std::exception&) {
          Q_EMIT open_failed(request, std::current_exception());
          return;
        }
        if (request.as_underlay) return set_underlay(read.first);
        const auto proceed = [this, request, read] { adopt(request, read.first, read.second); };
        const bool drops_edits =
            has_unsaved_edits() && request.settings.refinement.edits != settings_.refinement.edits;
        drops_edits ? Q_EMIT edits_at_stake(proceed) : proceed();
      });
}

OpenRequest Document::reopening() const {
  return {dataset_->source.path, dataset_->options, settings_, false, underlay_};
}

void Document::cancel_opening() {
  if (!opening_) return;
  activities_.cancel(*opening_);
  activities_.end(*opening_);
  opening_.reset();
}

void Document::adopt(const OpenRequest& request, std::shared_ptr<const Dataset> dataset,
                     const Labeling& labeling) {
  in_same_place_ = dataset_ && dataset_->source.path == dataset->source.path &&
                   dataset_->shape() == dataset->shape() &&
                   dataset_->image().geometry == dataset->image().geometry;
  if (relabeling_) activities_.cancel(*relabeling_);
  dataset_ = std::move(dataset);
  underlay_ = request.underlay;
  labeling_ = labeling;
  settings_ = labeling_.settings;
  Q_EMIT opened();
  Q_EMIT columns_changed();
  Q_EMIT backdrop_changed();
  Q_EMIT settings_changed();
  Q_EMIT labeled();
  set_problem({});
}

void Document::set_underlay(std::shared_ptr<const Dataset> underlay) {
  underlay_ = std::move(underlay);
  change_settings(
      [&](Settings& settings) { settings.refinement.intensity = underlay_ ? underlay_->grey : nullptr; });
  Q_EMIT backdrop_changed();
}

bool Document::has_unsaved_edits() const {
  return !settings_.refinement.edits.empty() && settings_.refinement.edits != saved_edits_;
}

void Document::recolour(Colours colours) {
  labeling_.colours = std::move(colours);
  Q_EMIT recoloured();
}

void Document::set_settings(const Settings& settings) {
  if (!is_open() || settings == settings_) return;
  if (!settings_.refinement.edits.empty() && !settings.refinement.edits.empty() &&
      !same_components(settings, settings_)) {
    Q_EMIT settings_changed();  // Puts the controls back.
    Q_EMIT edits_at_stake([this, dataset = dataset_, unedited = settings]() mutable {
      unedited.refinement.edits.clear();
      if (dataset == dataset_) set_settings(unedited);
    });
    return;
  }
  settings_ = settings;
  if (!relabeling_) {
    label_newest();
  } else if (activities_.is_slow(*relabeling_)) {
    activities_.cancel(*relabeling_);
  }
  // A frame for the controls alone would stand in the way of a result that is about to arrive.
  if (labeling_.result.elapsed > std::chrono::milliseconds(40) || activities_.is_slow(*relabeling_))
    Q_EMIT settings_changed();
}

// The next labeling starts only once the last has replaced its forerunner, so two label volumes suffice.
void Document::label_newest() {
  relabeling_ = activities_.begin("Labeling…", patience);
  labeler_.run([dataset = dataset_, settings = settings_, before = labeling_,
                progress = *relabeling_] { return next_labeling(*dataset, settings, &before, progress); },
               [this, dataset = dataset_, settings = settings_](auto& outcome) {
                 const Progress work = *std::exchange(relabeling_, std::nullopt);
                 activities_.end(work);
                 const bool same_image = dataset == dataset_;
                 const bool cancelled = work.stop.stop_requested();
                 const std::uint64_t serial = labeling_.serial;
                 const bool slices = labeling_.result.slices;
                 QString problem;
                 try {
                   if (same_image && !(cancelled && settings_ == labeling_.settings))
                     labeling_ = outcome.get();
                 } catch (const std::exception& error) {
                   if (!cancelled) problem = QString::fromUtf8(error.what());
                 }
                 const bool answered = settings_ == labeling_.settings;
                 if (!answered && (cancelled || settings != settings_)) label_newest();
                 if (!same_image) return;
                 if (labeling_.result.slices != slices) Q_EMIT columns_changed();
                 Q_EMIT settings_changed();
                 if (labeling_.serial != serial) Q_EMIT labeled();
                 set_problem(answered ? QString() : problem);
               });
}

void Document::set_problem(const QString& problem) {
  if (std::exchange(problem_, problem) != problem) Q_EMIT problem_changed();
}

void Document::write(const Export& what, const std::filesystem::path& path) {
  const Progress progress = activities_.begin("Exporting…");
  auto answer = std::make_shared<std::promise<Result>>();
  const std::shared_future<Result> result = answer->get_future();
  if (settings_ == labeling_.settings) {
    answer->set_value(labeling_.result);
  } else {
    labeler_.run(
        [answer, progress, dataset = dataset_, settings = settings_] {
          try {
            answer->set_value(dataset->pipeline->run(settings, {progress.stop}));
          } catch (...) {
            answer->set_exception(std::current_exception());
          }
        },
        [](auto&) {});
  }
  io::Source source = dataset_->source;
  if (underlay_) io::protect_files(source, underlay_->source);
  writer_.run(
      [what, path, source, result, progress] { what.write(path, source, result.get(), progress); },
      [this, path, progress, saves = what.saves_edits, edits = settings_.refinement.edits](auto& outcome) {
        activities_.end(progress);
        try {
          outcome.get();
          if (saves) saved_edits_ = edits;
          Q_EMIT written(path);
        } catch (const Cancelled&) {
          Q_EMIT not_written(path);
        } catch (const std::exception& error) {
          Q_EMIT failed(QString::fromUtf8(error.what()));
        }
      });
}

}  // namespace blobscope::ui
