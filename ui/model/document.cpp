#include "ui/model/document.hpp"

#include <array>
#include <utility>

#include "engine/io/intensity_image.hpp"
#include "engine/io/support/naming_errors.hpp"
#include "engine/measure/labels_at.hpp"

namespace blobscope::ui {
namespace {

/// A labeling that takes longer is shown in the status bar, and given up for newer settings.
constexpr std::chrono::milliseconds patience(500);

/// The newest settings, unless they were refused.
const Settings& workable_settings_of(const Document& document) {
  return document.problem().isEmpty() ? document.settings() : document.labeling().settings;
}

}  // namespace

Document::Document(Activities& activities) : activities_(activities) {
  connect(&activities, &Activities::cancelled, this, [this](const std::stop_token& stop) {
    if (opening_ && opening_->stop == stop) cancel_opening();
    if (!relabeling_ || relabeling_->stop != stop) return;
    settings_ = labeling_.settings;
    Q_EMIT settings_changed();
  });
  // Queued, as the loss comes to light in the middle of painting.
  connect(this, &Document::gpu_lost, this, &Document::leave_gpu, Qt::QueuedConnection);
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
        const auto label = [&] { return first_labeling(*dataset, request.settings, {options.stop}); };
        return std::pair{dataset, grid ? Labeling() : io::naming_errors(request.path, label)};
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
  Settings settings = workable_settings_of(*this);
  settings.refinement.intensity = settings_.refinement.intensity;
  return {dataset_->source.path, dataset_->options, settings, false, underlay_};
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
  // Giving gigabytes back takes a while, so the reader lets go of them last.
  auto retired = std::tuple(std::exchange(dataset_, std::move(dataset)),
                            std::exchange(underlay_, request.underlay), std::exchange(labeling_, labeling));
  has_left_gpu_ = has_left_gpu_ && labeling_.result.device() == Device::cpu;
  settings_ = labeling_.settings;
  Q_EMIT opened();
  Q_EMIT columns_changed();
  Q_EMIT backdrop_changed();
  Q_EMIT settings_changed();
  Q_EMIT labeled();
  set_problem({});
  reader_.run([retired = std::move(retired)] {}, [](auto&) {});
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
                 take_labeling(outcome, settings, dataset == dataset_);
               });
}

void Document::take_labeling(std::future<Labeling>& outcome, const Settings& asked, bool same_image) {
  const Progress work = *std::exchange(relabeling_, std::nullopt);
  activities_.end(work);
  const bool cancelled = work.stop.stop_requested();
  const std::uint64_t serial = labeling_.serial;
  const bool slices = labeling_.result.slices;
  const Device device = labeling_.result.device();
  QString problem;
  try {
    if (same_image && !(cancelled && settings_ == labeling_.settings)) labeling_ = outcome.get();
    // Where the device is left open, the pipeline turns to the CPU by itself.
    if (!labeling_.settings.device && device == Device::cuda && labeling_.result.device() == Device::cpu)
      has_left_gpu_ = true;
  } catch (const DeviceError&) {
    has_left_gpu_ = true;
    settings_.device = Device::cpu;
  } catch (const std::exception& error) {
    if (!cancelled) problem = QString::fromUtf8(error.what());
  }
  const bool answered = settings_ == labeling_.settings;
  if (!answered && (cancelled || asked != settings_)) label_newest();
  if (!same_image) return;
  if (labeling_.result.slices != slices) Q_EMIT columns_changed();
  Q_EMIT settings_changed();
  if (labeling_.serial != serial) Q_EMIT labeled();
  set_problem(answered ? QString() : problem);
}

void Document::set_problem(const QString& problem) {
  if (std::exchange(problem_, problem) != problem) Q_EMIT problem_changed();
}

std::vector<std::uint32_t> Document::labels_at(std::span<const std::uint64_t> voxels) const try {
  return blobscope::labels_at(*labeling_.result.labels, voxels);
} catch (const DeviceError&) {
  Q_EMIT gpu_lost();
  return std::vector<std::uint32_t>(voxels.size());
}

std::uint32_t Document::label_at(const Voxel& voxel) const {
  return labels_at(std::array{static_cast<std::uint64_t>(linear_index(voxel, dataset_->shape()))}).front();
}

bool Document::recover_if_gpu_is_lost() const try {
  blobscope::labels_at(*labeling_.result.labels, std::array<std::uint64_t, 1>{});
  return false;
} catch (const DeviceError&) {
  Q_EMIT gpu_lost();
  return true;
}

void Document::report_failure(const QString& message) const {
  if (!recover_if_gpu_is_lost()) Q_EMIT failed(message);
}

void Document::leave_gpu() {
  if (labeling_.result.device() == Device::cpu) return;
  has_left_gpu_ = true;
  // Settings that could not be labeled would leave the lost labels on show.
  Settings settings = workable_settings_of(*this);
  settings.device = Device::cpu;
  set_settings(settings);
}

}  // namespace blobscope::ui
