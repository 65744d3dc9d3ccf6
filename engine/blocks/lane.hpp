#pragma once

#include <optional>
#include <span>

#include "engine/blocks/packed_labels.hpp"
#include "engine/core/device_buffer.hpp"
#include "engine/label/label.hpp"

namespace blobscope::blocks {

/// Labels dense images that lie in host memory, one after another, on either device. On the GPU it has a
/// stream of its own, so that one lane's copies overlap another's kernels. One thread at a time.
class Lane {
 public:
  /// With a ferry, it works on the GPU.
  explicit Lane(std::optional<cuda::Ferry> ferry);

  /// The job's image and labels lie in host memory. Its labels are certain to be there only after `fetch`.
  std::uint32_t label(LabelJob job);

  /// The rest are of the last job.
  std::span<const std::uint32_t> counts() const { return labeler_.counts(); }
  void take_table(ComponentTable& table) { labeler_.take_table(table); }
  /// Only one of these two may be called. Packed labels are far fewer bytes to fetch.
  void fetch() const;
  void fetch(PackedLabels& packed);

 private:
  std::optional<cuda::Ferry> ferry_;
  cuda::Stream stream_;
  Labeler labeler_;
  std::span<std::uint32_t> labels_;
  DeviceBuffer image_on_gpu_;
  DeviceBuffer labels_on_gpu_;
  DeviceBuffer starts_on_gpu_;
  DeviceBuffer scratch_on_gpu_;
};

}  // namespace blobscope::blocks
