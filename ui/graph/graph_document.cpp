#include "ui/graph/graph_document.hpp"

#include <tuple>
#include <utility>

#include "engine/io/support/text.hpp"

namespace blobscope::ui {

bool names_edge_list(const std::filesystem::path& path) {
  std::error_code unreadable;
  return std::ranges::count(io::edge_list_endings(), io::lower_case(path.extension().string())) > 0 &&
         !std::filesystem::is_directory(path, unreadable);
}

GraphDocument::~GraphDocument() {
  activities_.cancel(reading_);
  activities_.cancel(laying_out_);
}

/// Calls `done` with what the job returns, unless it has failed or been cancelled.
template <class Job, class Done>
void GraphDocument::run(Worker& worker, const Progress& work, Job job, const Done& done) {
  worker.run([job = std::move(job), work] { return job(work); },
             [this, work, done](auto& outcome) {
               activities_.end(work);
               try {
                 done(outcome.get());
               } catch (const std::exception& error) {
                 if (!work.stop.stop_requested()) Q_EMIT failed(QString::fromUtf8(error.what()));
               }
             });
}

Progress GraphDocument::replace(Progress& work, const QString& title) {
  activities_.cancel(work);
  return work = activities_.begin(title, std::chrono::milliseconds(100));
}

void GraphDocument::open(const GraphRequest& request) {
  const Progress work = replace(reading_, "Opening…");
  const auto read = [request](const Progress& progress) {
    auto network = std::make_shared<const Network>(read_network(request.path, request.device, progress.stop));
    auto grouping = std::make_shared<const Grouping>(next_grouping(*network, request.settings, nullptr));
    auto places = std::make_shared<const Places>(
        request.positions.empty()
            ? packed_places(network->pieces)
            : places_of(io::read_node_positions(request.positions, *network->graph, progress.stop)));
    return std::tuple(network, grouping, places);
  };
  run(reader_, work, read, [this, request, work](auto parts) {
    give_up_if(work.stop);
    activities_.cancel(laying_out_);
    std::tie(network_, grouping_, places_) = std::move(parts);
    positions_path_ = request.positions;
    settings_ = request.settings;
    selected_nodes_.clear();
    Q_EMIT opened();
    Q_EMIT settings_changed();
    Q_EMIT placed();
    Q_EMIT grouped();
    if (positions_path_.empty()) lay_out();
  });
}

void GraphDocument::lay_out() {
  const Progress work = replace(laying_out_, "Laying out…");
  run(
      designer_, work,
      [network = network_](const Progress& progress) {
        return std::make_shared<const Places>(laid_out_places(*network->graph, network->pieces, progress));
      },
      [this, work](auto places) {
        give_up_if(work.stop);
        places_ = std::move(places);
        Q_EMIT placed();
      });
}

void GraphDocument::open_positions(const std::filesystem::path& path) {
  const Progress work = replace(reading_, "Opening…");
  run(
      reader_, work,
      [path, graph = network_->graph](const Progress& progress) {
        return std::make_shared<const Places>(
            places_of(io::read_node_positions(path, *graph, progress.stop)));
      },
      [this, path, work](auto places) {
        give_up_if(work.stop);
        activities_.cancel(laying_out_);
        places_ = std::move(places);
        positions_path_ = path;
        Q_EMIT placed();
      });
}

void GraphDocument::change_settings(const std::function<void(GraphSettings&)>& change) {
  change(settings_);
  Q_EMIT settings_changed();
  group_newest();
}

void GraphDocument::group_newest() {
  if (is_grouping_ || settings_ == grouping_->settings) return;
  is_grouping_ = true;
  const Progress work = activities_.begin("Labeling…", std::chrono::milliseconds(500));
  labeler_.run(
      [network = network_, settings = settings_, before = grouping_] {
        return std::make_shared<const Grouping>(next_grouping(*network, settings, before.get()));
      },
      [this, work, network = network_](auto& outcome) {
        activities_.end(work);
        is_grouping_ = false;
        if (network != network_) return group_newest();
        try {
          give_up_if(work.stop);
          grouping_ = outcome.get();
        } catch (const std::exception& error) {
          if (!work.stop.stop_requested()) Q_EMIT failed(QString::fromUtf8(error.what()));
          return change_settings([this](GraphSettings& settings) { settings = grouping_->settings; });
        }
        group_newest();
        Q_EMIT grouped();
      });
}

void GraphDocument::write_groups(const std::filesystem::path& path) {
  run(
      labeler_, activities_.begin("Exporting…"),
      [path, network = network_, settings = settings_,
       positions = positions_path_](const Progress& progress) {
        io::write_groups(path, *network->graph, network->pipeline->run(settings, network->device),
                         {network->path, positions}, progress);
        return path;
      },
      [this](const std::filesystem::path& done) { Q_EMIT written(done); });
}

void GraphDocument::select_nodes(std::vector<std::uint32_t> nodes) {
  selected_nodes_ = std::move(nodes);
  Q_EMIT chosen();
}

std::vector<bool> GraphDocument::selection() const {
  std::vector<bool> selected;
  for (const std::uint32_t node : selected_nodes_) {
    const std::uint32_t label = grouping_->result.labels[node];
    if (label == 0) continue;
    selected.resize(std::size_t{grouping_->result.count()} + 1);
    selected[label] = true;
  }
  return selected;
}

}  // namespace blobscope::ui
