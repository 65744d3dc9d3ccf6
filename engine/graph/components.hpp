#pragma once

#include "engine/graph/junctions.hpp"
#include "engine/label/steps/union_find.hpp"

// Unites the ends of the edges that stay. Until they are numbered, the labels hold the forest.
namespace blobscope::graph {

/// All zeros before a job.
struct Totals {
  GraphCounts counts;
  /// The complement of the first edge with an end that is no node, or 0.
  std::uint32_t stray_edge;
};

/// For each node.
struct PlantNodes {
  std::uint32_t* parents;

  BLOBSCOPE_SHARED void operator()(std::uint32_t node) const { parents[node] = node; }
};

/// For each edge whose target lies in a window. Unites its ends and returns true, if it stays.
template <class Forest>
struct UniteEnds {
  Sieve sieve;
  Forest forest;
  std::uint8_t* kept;
  Totals* totals;
  std::uint64_t first_target = 0;
  std::uint64_t last_target = ~std::uint64_t{0};

  BLOBSCOPE_SHARED bool operator()(std::uint32_t number) const {
    if (const std::uint64_t target = sieve.edges.target(number);
        target < first_target || target > last_target)
      return false;
    Edge edge{};
    if (!sieve.edges.read(number, edge)) {
      atomic::raise(totals->stray_edge, ~number);
      return false;
    }
    const bool stays = sieve.keeps(number, edge);
    if (kept != nullptr) kept[number] = stays;
    if (stays) unite_from_below(forest, edge.source, edge.target);
    return stays;
  }
};

}  // namespace blobscope::graph
