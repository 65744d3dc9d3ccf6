#pragma once

#include <optional>
#include <span>

#include "engine/blocks/ferry.hpp"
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
  void take_table(ComponentTable& table) { labeler_.take_table(table); }
  /// Replaces each label of the last job by `map[label]`, before they are fetched.
  void renumber(std::span<const std::uint32_t> map);
  /// Of the last job.
  void fetch(std::int64_t first, std::int64_t count) const;

 private:
  std::optional<cuda::Ferry> ferry_;
  cuda::Stream stream_;
  Labeler labeler_;
  std::span<std::uint32_t> labels_;
  DeviceBuffer image_on_gpu_;
  DeviceBuffer labels_on_gpu_;
  DeviceBuffer map_on_gpu_;
};

}  // namespace blobscope::blocks
