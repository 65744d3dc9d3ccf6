#include "engine/blocks/lane.hpp"

#include <bit>

#include "engine/label/cuda/renumber.hpp"
#include "engine/pipeline/label_volume.hpp"

namespace blobscope::blocks {

Lane::Lane(std::optional<cuda::Ferry> ferry)
    : ferry_(std::move(ferry)),
      stream_(ferry_ ? cuda::make_stream() : nullptr),
      labeler_(ferry_ ? Device::cuda : Device::cpu) {}

std::uint32_t Lane::label(LabelJob job) {
  labels_ = {job.labels, static_cast<std::size_t>(job.image.shape.voxels())};
  if (ferry_) {
    const std::size_t bytes =
        labels_.size() * size_of(job.image.type) * static_cast<std::size_t>(job.image.channels);
    image_on_gpu_.reserve(bytes);
    labels_on_gpu_.reserve(labels_.size_bytes());
    ferry_->upload({static_cast<const std::byte*>(job.image.data), bytes}, image_on_gpu_.data());
    job.image.data = image_on_gpu_.data();
    job.labels = labels_on_gpu_.data<std::uint32_t>();
    job.stream = stream_.get();
  }
  return labeler_.label(job);
}

void Lane::renumber(std::span<const std::uint32_t> map) {
  if (!ferry_) return LabelVolume({std::ssize(labels_)}, Device::cpu, labels_.data()).renumber(map);
  // Each growth waits for the whole device.
  map_on_gpu_.reserve(std::bit_ceil(map.size_bytes()));
  ferry_->upload(std::as_bytes(map), map_on_gpu_.data());
  cuda::renumber({labels_on_gpu_.data<std::uint32_t>(), labels_.size()}, map_on_gpu_.data<std::uint32_t>());
}

void Lane::fetch(std::int64_t first, std::int64_t count) const {
  if (!ferry_) return;
  const auto part = labels_.subspan(static_cast<std::size_t>(first), static_cast<std::size_t>(count));
  ferry_->download(labels_on_gpu_.data<std::uint32_t>() + first, std::as_writable_bytes(part));
}

}  // namespace blobscope::blocks
