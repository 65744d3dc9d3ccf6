#pragma once

#include "engine/graph/components.hpp"

// Where edges link nodes of nearby numbers, as in a mesh, threads that unite at once build long chains and
// then all climb them. A first guess at the forest, flattened, leaves them little to do.
namespace blobscope::graph {

inline constexpr std::uint32_t sampled_edges = 256;

/// For each sample. Returns whether its ends are near each other.
struct IsShortEdge {
  Edges edges;

  __device__ bool operator()(std::uint32_t sample) const {
    Edge edge{};
    return edges.read(edges.graph.edges * sample / sampled_edges, edge) &&
           __usad(edge.source, edge.target, 0) < edges.graph.nodes / 64;
  }
};

/// For each edge. Points each node at its earliest neighbour.
struct GuessParents {
  Sieve sieve;
  AtomicForest forest;

  __device__ void operator()(std::uint32_t number) const {
    Edge edge{};
    if (sieve.edges.read(number, edge) && sieve.keeps(number, edge)) {
      forest.lower(max(edge.source, edge.target), min(edge.source, edge.target));
    }
  }
};

/// For each node. Reads past the multiprocessor's cache, so that each thread gains from the others'
/// shortcuts.
struct FlattenGuess {
  struct Forest : AtomicForest {
    __device__ std::uint32_t parent(std::uint32_t node) const { return __ldcg(parents + node); }
  };

  Forest forest;

  __device__ void operator()(std::uint32_t node) const { flatten(forest, node); }
};

}  // namespace blobscope::graph
