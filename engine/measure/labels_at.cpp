#include "engine/measure/labels_at.hpp"

#include <tbb/parallel_for.h>

#include "engine/measure/labels_at_gpu.hpp"

namespace blobscope {

std::vector<std::uint32_t> labels_at(const LabelVolume& labels, std::span<const std::uint64_t> voxels) {
  std::vector<std::uint32_t> found(voxels.size());
  const std::uint32_t* all = labels.data();
  if (labels.device() == Device::cpu) {
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, voxels.size(), 1 << 14), [&](const auto& range) {
      for (std::size_t index = range.begin(); index < range.end(); ++index) found[index] = all[voxels[index]];
    });
  } else if (!voxels.empty()) {
    cuda::gather(all, voxels, found);
  }
  return found;
}

}  // namespace blobscope
