#pragma once

#include "engine/core/atomics.hpp"
#include "engine/core/component.hpp"

namespace blobscope {

/// `Component::add` on a row that threads share, but for the first voxel.
BLOBSCOPE_SHARED void add_atomically(Component& row, const Component& part) {
  atomic::add(row.voxels, part.voxels);
  // A look costs less than an atomic, and since a box only grows, a stale copy errs on the safe side.
  const auto min = row.min;
  const auto max = row.max;
  for (unsigned axis = 0; axis < 3; ++axis) {
    if (part.sum[axis] != 0) atomic::add(row.sum[axis], part.sum[axis]);
    if (part.min[axis] < min[axis]) atomic::lower(row.min[axis], part.min[axis]);
    if (part.max[axis] > max[axis]) atomic::raise(row.max[axis], part.max[axis]);
  }
}

}  // namespace blobscope
