#pragma once

#include "engine/graph/components.hpp"
#include "engine/label/steps/bits.hpp"

// How the GPU turns the forest into labels: it marks the roots that stay, and a label is a rank among them.
namespace blobscope::graph {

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

/// For each node. Points it at its root, and returns whether it is one.
struct FlattenNodes {
  AtomicForest forest;

  __device__ bool operator()(std::uint32_t node) const { return flatten(forest, node) == node; }
};

/// For each node. Points it at its root, and counts it there.
struct CountMembers {
  AtomicForest forest;
  std::uint32_t* sizes;
  std::uint64_t min_size;

  __device__ void operator()(std::uint32_t node) const {
    std::uint32_t& size = sizes[flatten(forest, node)];
    // To count no further spares a giant component's nodes from queueing for one entry.
    if (atomic::load(size) < min_size) atomic::add(size, 1);
  }
};

/// For each node. Returns whether it is the root of enough nodes.
struct IsLargeEnough {
  const std::uint32_t* sizes;
  std::uint64_t min_size;

  __device__ bool operator()(std::uint32_t node) const { return sizes[node] >= min_size; }
};

/// For each node. Replaces its root by that root's rank among the marked ones.
struct NumberNodes {
  std::uint32_t* labels;
  const Marks* roots;
  std::uint32_t last_node;
  Totals* totals;

  __device__ void operator()(std::uint32_t node) const {
    const std::uint32_t root = labels[node];
    const Marks marks = roots[root / nodes_per_marks];
    const std::uint32_t from_root = marks.bits >> root % nodes_per_marks;
    labels[node] = (from_root & 1) != 0 ? marks.through - count_bits(from_root >> 1) : 0;
    if (node == last_node) totals->counts.components = roots[node / nodes_per_marks].through;
  }
};

}  // namespace blobscope::graph
