#pragma once

#include <atomic>
#include <deque>

#include "engine/blocks/lane.hpp"
#include "engine/blocks/merge.hpp"
#include "engine/blocks/slabs.hpp"
#include "engine/core/progress.hpp"
#include "engine/pipeline/limits.hpp"

namespace blobscope::blocks {

/// Labels an image that fits in host memory with its labels, but that the device cannot take at once. It
/// keeps its memory for the next job, and serves one thread at a time.
class SlabLabeler {
 public:
  SlabLabeler(Device device, Limits limits);

  /// The job's dense image and its labels lie in host memory. Slabs get thinner until they fit, and have at
  /// most `most_pieces` each. Returns the filtered table.
  ComponentTable label(const LabelJob& job, const Filters& filters, const Progress& progress = {});
  /// Of the last job's slabs.
  std::int64_t thickness() const { return thickness_; }

 private:
  ComponentTable label_slabs(const LabelJob& job, const Filters& filters, const Progress& progress);

  std::optional<cuda::Ferry> ferry_;
  Limits limits_;
  std::int64_t thickness_ = 0;
  std::atomic<std::size_t> rows_ = 0;
  std::deque<Lane> lanes_;
  std::vector<PackedLabels> slabs_;
};

/// With a 2D connectivity, a volume's slices are images of their own, numbered through.
inline bool is_by_slices(const LabelJob& job) {
  return dimensions_of(job.connectivity) < job.image.shape.dimensions();
}

/// What the GPU needs for each voxel of most images: the value, the label and scratch memory.
std::size_t gpu_bytes_per_voxel(const ImageView& image);

}  // namespace blobscope::blocks
