#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "engine/pipeline/graph_pipeline.hpp"
#include "ui/model/colours.hpp"
#include "ui/model/value_scale.hpp"

namespace blobscope::ui {

/// An open edge list, and what is known of it before any cut.
struct Network {
  std::filesystem::path path;
  std::shared_ptr<const EdgeList> graph;
  /// For one background thread at a time.
  std::shared_ptr<GraphPipeline> pipeline;
  /// Unset: whichever finishes sooner.
  std::optional<Device> device;
  /// The components with all edges.
  GraphResult pieces;
  /// The span of the finite scores, if there are any.
  std::optional<ValueScale> scores;
};

/// A row of the table.
struct Group {
  std::uint32_t first_node = 0;
  std::uint32_t edges = 0;
  /// The lowest score among its edges, or NaN.
  double weakest;
};

/// A result, the settings that it answers, its rows and its colours.
struct Grouping {
  GraphSettings settings;
  GraphResult result;
  std::vector<Group> groups;
  Colours colours;
};

Network read_network(const std::filesystem::path& path, std::optional<Device> device,
                     const std::stop_token& stop);

/// The components take their colours from `before`, unless that is null.
Grouping next_grouping(const Network& network, const GraphSettings& settings, const Grouping* before);

}  // namespace blobscope::ui
