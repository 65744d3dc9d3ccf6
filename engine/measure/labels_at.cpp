#include "engine/measure/labels_at.hpp"

#include <tbb/parallel_for.h>

#include "engine/arrays/passes.hpp"

namespace blobscope {

std::vector<std::uint32_t> labels_at(const LabelVolume& labels, std::span<const std::uint64_t> voxels) {
  std::vector<std::uint32_t> found(voxels.size());
  const std::uint32_t* all = labels.data();
  if (labels.device() == Device::cpu) {
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, voxels.size(), 1 << 14), [&](const auto& range) {
      for (std::size_t index = range.begin(); index < range.end(); ++index) found[index] = all[voxels[index]];
    });
  } else if (!voxels.empty()) {
    // Kept, since freeing GPU memory waits for the whole device.
    thread_local arrays::GpuMemory memory;
    arrays::pick({.memory = &memory}, {all, VoxelType::u32, labels.shape()}, voxels, found.data());
  }
  return found;
}

}  // namespace blobscope
