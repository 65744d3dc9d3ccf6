#pragma once

#include <array>
#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/core/progress.hpp"
#include "engine/graph/edge_list.hpp"
#include "engine/pipeline/graph_pipeline.hpp"

namespace blobscope::io {

// Every Error names the path and the cause, and a bad row's line. `stop` cancels the reading.

/// Rows of source id, target id and, optionally, score. The nodes are the ids that occur.
EdgeList read_edge_list(const std::filesystem::path& path, const std::stop_token& stop = {});

struct NodePositions {
  /// 2 or 3. In 2D, z is 0.
  int dimensions = 2;
  /// One for each node.
  std::vector<std::array<double, 3>> points{};
};

/// Rows of id, x, y and, optionally, z. Every node of `graph` needs one; other ids are ignored.
NodePositions read_node_positions(const std::filesystem::path& path, const EdgeList& graph,
                                  const std::stop_token& stop = {});

/// CSV: the id and the component of each node that has one, component by component. It is written beside
/// `path` and renamed, and never replaces one of `inputs`.
void write_groups(const std::filesystem::path& path, const EdgeList& graph, const GraphResult& result,
                  const std::vector<std::filesystem::path>& inputs, const Progress& progress = {});

/// The lower-case endings that edge lists usually have. The readers take any name.
inline std::vector<std::string> edge_list_endings() {
  return {".csv", ".tsv", ".txt", ".edges", ".edgelist"};
}

}  // namespace blobscope::io
