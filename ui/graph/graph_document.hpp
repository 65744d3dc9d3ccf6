#pragma once

#include <QObject>
#include <functional>

#include "ui/graph/grouping.hpp"
#include "ui/graph/places.hpp"
#include "ui/model/activities.hpp"
#include "ui/model/worker.hpp"

namespace blobscope::ui {

struct GraphRequest {
  std::filesystem::path path;
  /// Empty for a layout.
  std::filesystem::path positions{};
  GraphSettings settings{};
  std::optional<Device> device{};
};

/// Whether it is a file with one of the usual endings.
bool names_edge_list(const std::filesystem::path& path);

/// The open edge list, its settings, its newest components and the selection. All work runs in the
/// background.
class GraphDocument : public QObject {
  Q_OBJECT

 public:
  explicit GraphDocument(Activities& activities) : activities_(activities) {}
  ~GraphDocument() override;

  /// The open graph stays as it is until the new one is ready.
  void open(const GraphRequest& request);
  void cancel_opening() { activities_.cancel(reading_); }
  bool is_open() const { return network_ != nullptr; }

  /// All the rest need an open graph.
  void open_positions(const std::filesystem::path& path);
  /// Of several changes during one labeling, only the last is labeled next.
  void change_settings(const std::function<void(GraphSettings&)>& change);
  /// Writes the result of the settings as they are now.
  void write_groups(const std::filesystem::path& path);

  const std::shared_ptr<const Network>& network() const { return network_; }
  const std::shared_ptr<const Grouping>& grouping() const { return grouping_; }
  const std::shared_ptr<const Places>& places() const { return places_; }
  const std::filesystem::path& positions_path() const { return positions_path_; }
  const GraphSettings& settings() const { return settings_; }
  Activities& activities() const { return activities_; }

  /// Components are held by a node each, so the selection stays with them when their numbers change.
  void select_nodes(std::vector<std::uint32_t> nodes);
  const std::vector<std::uint32_t>& selected_nodes() const { return selected_nodes_; }
  /// Indexed by label, and empty if nothing is selected.
  std::vector<bool> selection() const;

 Q_SIGNALS:
  void opened();
  /// These three follow `opened` too.
  void settings_changed();
  void grouped();
  void placed();
  void chosen();
  void written(const std::filesystem::path& path);
  void failed(const QString& message);

 private:
  template <class Job, class Done>
  void run(Worker& worker, const Progress& work, Job job, const Done& done);
  Progress replace(Progress& work, const QString& title);
  void lay_out();
  void group_newest();

  Activities& activities_;
  std::shared_ptr<const Network> network_;
  std::shared_ptr<const Grouping> grouping_;
  std::shared_ptr<const Places> places_;
  std::filesystem::path positions_path_;
  GraphSettings settings_;
  std::vector<std::uint32_t> selected_nodes_;
  Progress reading_;
  Progress laying_out_;
  bool is_grouping_ = false;
  Worker reader_;
  Worker designer_;
  Worker labeler_;
};

}  // namespace blobscope::ui
