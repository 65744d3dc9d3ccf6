#pragma once

#include "engine/graph/junctions.hpp"
#include "engine/label/steps/bits.hpp"
#include "engine/label/steps/union_find.hpp"

// From the edges that stay to consecutive labels. Until the last step, the labels hold the forest.
namespace blobscope::graph {

/// All zeros before a job.
struct Totals {
  GraphCounts counts;
  /// The complement of the first edge with an end that is no node, or 0.
  std::uint32_t stray_edge;
};

/// Which of 32 nodes are marked, and how many are up to and including these.
struct alignas(8) Marks {
  std::uint32_t bits;
  std::uint32_t through;
};

inline constexpr unsigned nodes_per_marks = 32;

/// Makes `through` a running total, in a scan.
struct AddMarks {
  BLOBSCOPE_SHARED Marks operator()(Marks earlier, Marks later) const {
    return {later.bits, earlier.through + later.through};
  }
};

/// For each node.
struct PlantNodes {
  AtomicForest forest;

  BLOBSCOPE_SHARED void operator()(std::uint32_t node) const { forest.parents[node] = node; }
};

/// For each edge. Unites its ends and returns true, if it stays.
struct UniteEnds {
  Sieve sieve;
  AtomicForest forest;
  std::uint8_t* kept;
  Totals* totals;

  BLOBSCOPE_SHARED bool operator()(std::uint32_t number) const {
    Edge edge{};
    if (!sieve.edges.read(number, edge)) {
      atomic::raise(totals->stray_edge, ~number);
      return false;
    }
    const bool stays = sieve.keeps(number, edge);
    if (kept != nullptr) kept[number] = stays;
    if (stays) unite(forest, edge.source, edge.target);
    return stays;
  }
};

/// For each node. Points it at its root, and returns whether it is one.
struct FlattenNodes {
  AtomicForest forest;

  BLOBSCOPE_SHARED bool operator()(std::uint32_t node) const { return flatten(forest, node) == node; }
};

/// For each node. Points it at its root, and counts it there.
struct CountMembers {
  AtomicForest forest;
  std::uint32_t* sizes;
  std::uint64_t min_size;

  BLOBSCOPE_SHARED void operator()(std::uint32_t node) const {
    std::uint32_t& size = sizes[flatten(forest, node)];
    // To count no further spares a giant component's nodes from queueing for one entry.
    if (atomic::load(size) < min_size) atomic::add(size, 1);
  }
};

/// For each node. Returns whether it is the root of enough nodes.
struct IsLargeEnough {
  const std::uint32_t* sizes;
  std::uint64_t min_size;

  BLOBSCOPE_SHARED bool operator()(std::uint32_t node) const { return sizes[node] >= min_size; }
};

/// For each node. Replaces its root by that root's rank among the marked ones.
struct NumberNodes {
  std::uint32_t* labels;
  const Marks* roots;
  std::uint32_t last_node;
  Totals* totals;

  BLOBSCOPE_SHARED void operator()(std::uint32_t node) const {
    const std::uint32_t root = labels[node];
    const Marks marks = roots[root / nodes_per_marks];
    const std::uint32_t from_root = marks.bits >> root % nodes_per_marks;
    labels[node] = (from_root & 1) != 0 ? marks.through - count_bits(from_root >> 1) : 0;
    if (node == last_node) totals->counts.components = roots[node / nodes_per_marks].through;
  }
};

}  // namespace blobscope::graph
