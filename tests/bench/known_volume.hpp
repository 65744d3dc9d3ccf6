#pragma once

#include <memory>

#include "engine/core/image.hpp"
#include "engine/pipeline/result.hpp"

namespace blobscope::bench {

/// A mask of any size whose components are known: one cell, repeated. The cell's edges form a frame that
/// spans the volume, and inside it, apart from the frame, 30% of the cubes of side `grain` are set.
class KnownVolume {
 public:
  static constexpr std::int64_t cell_side = 128;

  /// The side is a multiple of `cell_side`.
  explicit KnownVolume(std::int64_t side, int grain = 4);

  /// Throws Error unless every label and every row is right.
  void check(const LabelVolume& labels, const ComponentTable& table, Connectivity connectivity) const;

  std::shared_ptr<Image> image;

 private:
  Image cell_;
};

}  // namespace blobscope::bench
