#include "engine/pipeline/label_volume.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "engine/label/cuda/download.hpp"
#include "engine/label/cuda/renumber.hpp"

namespace blobscope {

LabelVolume::LabelVolume(Shape shape, Device device) : shape_(shape), device_(device) {
  const auto voxels = static_cast<std::size_t>(shape.voxels());
  device == Device::cuda ? on_gpu_.reserve(voxels * sizeof(std::uint32_t)) : on_host_.reset(voxels);
  labels_ = device == Device::cuda ? on_gpu_.data<std::uint32_t>() : on_host_.data();
}

void LabelVolume::read(std::int64_t first, std::span<std::uint32_t> out) const {
  if (read_) {
    read_(first, out);
  } else if (device_ == Device::cuda) {
    cuda::download(labels_ + first, std::as_writable_bytes(out));
  } else {
    std::copy_n(labels_ + first, out.size(), out.data());
  }
}

void LabelVolume::renumber(std::span<const std::uint32_t> new_labels) {
  const std::span labels(data(), static_cast<std::size_t>(shape_.voxels()));
  if (device_ == Device::cuda) {
    // Kept with the volume, since freeing GPU memory waits for the whole device.
    new_labels_on_gpu_.upload(std::as_bytes(new_labels));
    cuda::renumber(labels, new_labels_on_gpu_.data<std::uint32_t>());
    return;
  }
  tbb::parallel_for(tbb::blocked_range<std::size_t>(0, labels.size(), 1 << 16), [&](const auto& range) {
    for (std::uint32_t& label : labels.subspan(range.begin(), range.size())) label = new_labels[label];
  });
}

}  // namespace blobscope
