#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/label/label.hpp"

namespace blobscope {

/// Bounds on what a pipeline takes, below those of the machine.
struct Limits {
  /// An image that needs more goes through the GPU in slabs.
  std::size_t gpu_bytes = SIZE_MAX;
  /// Bounds the table in host memory, before the filters. Past it, labeling throws TooManyPieces.
  std::size_t rows = SIZE_MAX;
};

inline void require_rows_within(const Limits& limits, std::size_t rows) {
  if (rows > limits.rows) throw TooManyPieces("the table of its components does not fit in memory");
}

}  // namespace blobscope
