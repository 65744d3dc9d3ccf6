#include "tests/support/graphs.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace blobscope::testing {
namespace {

double score_of(const Graph& graph, std::size_t edge) {
  return graph.scores.empty() ? 0 : graph.scores[edge];
}

/// The kept edges that lose at one of these ends.
std::vector<std::size_t> losers_at(const std::vector<std::uint32_t>& ends, const Graph& graph,
                                   const std::vector<std::uint8_t>& kept) {
  std::map<std::uint32_t, std::vector<std::size_t>> edges_at;
  for (std::size_t edge = 0; edge < ends.size(); ++edge) {
    if (kept[edge]) edges_at[ends[edge]].push_back(edge);
  }
  std::vector<std::size_t> losers;
  for (const auto& [node, edges] : edges_at) {
    if (edges.size() < 2) continue;
    std::optional<std::size_t> best;
    for (const std::size_t edge : edges) {
      const double score = score_of(graph, edge);
      if (!std::isnan(score) && (!best || score > score_of(graph, *best))) best = edge;
    }
    std::ranges::copy_if(edges, std::back_inserter(losers), [&](std::size_t edge) { return edge != best; });
  }
  return losers;
}

/// Each node's neighbours lie from its start up to the next node's.
struct Adjacency {
  std::vector<std::size_t> starts;
  std::vector<std::uint32_t> neighbours;
};

Adjacency adjacency_of(const Graph& graph, const std::vector<std::uint8_t>& kept) {
  const auto for_each_direction = [&](const auto& function) {
    for (std::size_t edge = 0; edge < kept.size(); ++edge) {
      if (!kept[edge]) continue;
      function(graph.sources[edge], graph.targets[edge]);
      function(graph.targets[edge], graph.sources[edge]);
    }
  };
  std::vector<std::size_t> starts(std::size_t{graph.nodes} + 1);
  for_each_direction([&](std::uint32_t from, std::uint32_t) { ++starts[from]; });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint32_t> neighbours(starts.back());
  for_each_direction([&](std::uint32_t from, std::uint32_t to) { neighbours[--starts[from]] = to; });
  return {std::move(starts), std::move(neighbours)};
}

}  // namespace

GraphLabeling search_graph(const Graph& graph, const GraphSettings& settings) {
  GraphLabeling result{std::vector<std::uint32_t>(graph.nodes), {}};
  for (std::size_t edge = 0; edge < graph.sources.size(); ++edge) {
    result.kept.push_back(!settings.min_score || score_of(graph, edge) >= *settings.min_score);
  }
  if (settings.remove_junctions) {
    for (const auto& losers :
         {losers_at(graph.sources, graph, result.kept), losers_at(graph.targets, graph, result.kept)}) {
      for (const std::size_t edge : losers) result.kept[edge] = 0;
    }
  }

  const Adjacency adjacency = adjacency_of(graph, result.kept);
  std::vector<bool> seen(graph.nodes);
  std::vector<std::uint32_t> members;
  for (std::uint32_t first = 0; first < graph.nodes; ++first) {
    if (seen[first]) continue;
    seen[first] = true;
    members.assign(1, first);
    for (std::size_t next = 0; next < members.size(); ++next) {
      const std::uint32_t node = members[next];
      for (std::size_t place = adjacency.starts[node]; place < adjacency.starts[node + 1]; ++place) {
        const std::uint32_t neighbour = adjacency.neighbours[place];
        if (!seen[neighbour]) members.push_back(neighbour);
        seen[neighbour] = true;
      }
    }
    if (members.size() < settings.min_size) continue;
    ++result.components;
    for (const std::uint32_t node : members) result.labels[node] = result.components;
  }
  return result;
}

}  // namespace blobscope::testing
