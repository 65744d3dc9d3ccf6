#pragma once

#include <QObject>
#include <QString>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

#include "ui/model/activities.hpp"
#include "ui/model/dataset.hpp"
#include "ui/model/voxel.hpp"
#include "ui/model/worker.hpp"

namespace blobscope::ui {

struct OpenRequest {
  std::filesystem::path path;
  io::ReadOptions options{};
  Settings settings{};
  /// The file goes under the open image, rather than in its place.
  bool as_underlay = false;
  /// Stays under the new image, which has the same grid.
  std::shared_ptr<const Dataset> underlay{};
};

struct Export {
  std::function<void(const std::filesystem::path&, const io::Source&, const Result&, const Progress&)> write;
  /// The file holds which components are left, so the edits are safe in it.
  bool saves_edits = false;
  /// It takes the labeling on show, even if newer settings are on their way.
  bool as_shown = false;
};

/// The open image, its settings and its newest labeling. Reading, labeling and writing run in the background.
class Document : public QObject {
  Q_OBJECT

 public:
  explicit Document(Activities& activities);
  ~Document() override;

  /// The open image stays as it is until the new one has been read and labeled.
  void open(const OpenRequest& request);
  /// Would open the image again, just as it is now.
  OpenRequest reopening() const;
  void cancel_opening();
  void remove_underlay() { set_underlay(nullptr); }

  /// Of several calls during one labeling, only the last is labeled next. A slow labeling gives way to it.
  void set_settings(const Settings& settings);
  template <class Change>
  void change_settings(Change change) {
    Settings changed = settings_;
    change(changed);
    set_settings(changed);
  }
  void recolour(Colours colours);
  /// Writes the result of the settings as they are now, whether or not it has been shown yet.
  void write(const Export& what, const std::filesystem::path& path);
  /// For whoever fails to read the labels. If the GPU that holds them is lost, this says so, and the CPU
  /// labels the image again.
  bool recover_if_gpu_is_lost() const;
  /// Tells the user why work on the labels has failed, unless labeling again will mend it.
  void report_failure(const QString& message) const;

  bool is_open() const { return dataset_ != nullptr; }
  bool is_labeling() const { return relabeling_.has_value(); }
  bool has_unsaved_edits() const;

  /// These need an open image.
  const Dataset& dataset() const { return *dataset_; }
  /// A second image on the same grid, which is shown and supplies the intensities. Null if there is none.
  const Dataset* underlay() const { return underlay_.get(); }
  const Dataset& backdrop() const { return underlay_ ? *underlay_ : *dataset_; }
  /// The image lies where the last one did, as another time point does, so the views can stay as they are.
  bool is_in_same_place() const { return in_same_place_; }
  const Labeling& labeling() const { return labeling_; }
  /// These follow the labeling, which may go slice by slice.
  const std::vector<Column>& columns() const { return dataset_->columns(labeling_.result.slices); }
  const Column* calibrated_size() const { return dataset_->calibrated_size(labeling_.result.slices); }
  int dimensions() const { return dimensions_of(labeling_.result.connectivity); }
  const Settings& settings() const { return settings_; }
  /// Why the settings could not be labeled, or else empty.
  const QString& problem() const { return problem_; }
  /// Whether the CPU labels this image because the GPU has failed.
  bool has_left_gpu() const { return has_left_gpu_; }
  /// The labels at these linear indices. All are 0 while the CPU takes over from a lost GPU.
  std::vector<std::uint32_t> labels_at(std::span<const std::uint64_t> voxels) const;
  std::uint32_t label_at(const Voxel& voxel) const;

 Q_SIGNALS:
  void opened();
  /// These two follow `opened` too.
  void columns_changed();
  void backdrop_changed();
  /// Where labeling is quick, this waits for the result, so that one frame shows both.
  void settings_changed();
  void labeled();
  void recoloured();
  void problem_changed();
  /// A change has been held back, as it would drop the user's edits. `proceed` makes it.
  void edits_at_stake(const std::function<void()>& proceed);
  void open_failed(const blobscope::ui::OpenRequest& request, const std::exception_ptr& error);
  void written(const std::filesystem::path& path);
  /// An export has been cancelled, and has left the file as it was.
  void not_written(const std::filesystem::path& path);
  void failed(const QString& message) const;
  void gpu_lost() const;

 private:
  void adopt(const OpenRequest& request, std::shared_ptr<const Dataset> dataset, const Labeling& labeling);
  void set_underlay(std::shared_ptr<const Dataset> underlay);
  void label_newest();
  void take_labeling(std::future<Labeling>& outcome, const Settings& asked, bool same_image);
  void leave_gpu();
  void set_problem(const QString& problem);
  std::shared_future<Result> result_of(const std::shared_ptr<const Dataset>& dataset,
                                       const Settings& settings, const Progress& progress);
  void write(const Export& what, const std::filesystem::path& path, const io::Source& source,
             const std::shared_ptr<const Dataset>& dataset, const Settings& settings);

  Activities& activities_;
  std::shared_ptr<const Dataset> dataset_;
  std::shared_ptr<const Dataset> underlay_;
  Settings settings_;
  Labeling labeling_;
  std::vector<Edit> saved_edits_;
  QString problem_;
  bool in_same_place_ = false;
  bool has_left_gpu_ = false;
  std::optional<Progress> opening_;
  std::optional<Progress> relabeling_;
  Worker labeler_;
  Worker reader_;
  Worker writer_;
};

}  // namespace blobscope::ui
