#pragma once

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include "engine/label/cuda/launch.cuh"

// The table has a row for each component, which its root node writes. Behind them, every other node writes a
// piece, with its component's rank for a first voxel. A last kernel adds the pieces to their rows.
namespace blobscope::cuda {

namespace cg = cooperative_groups;

__device__ __forceinline__ bool can_measure(const Scratch& scratch) {
  const Totals totals = scratch.counters->final;
  return scratch.holds(totals) && totals.nodes() <= scratch.table_rows;
}

/// Gives each thread of the group the sum of all their parts, whose sums fit in `Sum`.
template <unsigned axes, class Sum, class Group>
__device__ void sum_over(const Group& group, Component& part) {
  part.voxels = cg::reduce(group, static_cast<Sum>(part.voxels), cg::plus<Sum>());
  for (unsigned axis = 0; axis < axes; ++axis) {
    part.sum[axis] = cg::reduce(group, static_cast<Sum>(part.sum[axis]), cg::plus<Sum>());
    part.min[axis] = cg::reduce(group, part.min[axis], cg::less<unsigned>());
    part.max[axis] = cg::reduce(group, part.max[axis], cg::greater<unsigned>());
  }
}

}  // namespace blobscope::cuda
