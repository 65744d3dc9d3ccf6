#pragma once

#include <cstdint>
#include <vector>

#include "engine/graph/graph.hpp"

namespace blobscope::testing {

struct Graph {
  std::uint32_t nodes = 0;
  std::vector<std::uint32_t> sources{};
  std::vector<std::uint32_t> targets{};
  /// Empty, or one for each edge.
  std::vector<double> scores{};
};

struct GraphLabeling {
  std::vector<std::uint32_t> labels;
  std::vector<std::uint8_t> kept;
  std::uint32_t components = 0;

  bool operator==(const GraphLabeling&) const = default;
};

/// The plain reference: lists of edges, and a search. It shares no code with the engine.
GraphLabeling search_graph(const Graph& graph, const GraphSettings& settings);

}  // namespace blobscope::testing
