#include "engine/blocks/lane.hpp"

#include "engine/blocks/gpu_runs.hpp"

namespace blobscope::blocks {

Lane::Lane(std::optional<cuda::Ferry> ferry)
    : ferry_(std::move(ferry)),
      stream_(ferry_ ? cuda::make_stream() : nullptr),
      labeler_(ferry_ ? Device::cuda : Device::cpu) {}

std::uint32_t Lane::label(LabelJob job) {
  labels_ = {job.labels, static_cast<std::size_t>(job.image.shape.voxels() * job.image.batch)};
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

void Lane::fetch() const {
  if (ferry_) ferry_->download(labels_on_gpu_.data(), std::as_writable_bytes(labels_));
}

void Lane::fetch(PackedLabels& packed) {
  if (!ferry_) return packed.pack(labels_);
  auto* const runs = labels_on_gpu_.data<std::uint32_t>();
  Word* const starts = starts_on_gpu_.room_for<Word>(words_for(labels_.size()));
  cuda::pack_runs({runs, labels_.size()}, starts, scratch_on_gpu_, stream_.get());
  packed.fetch(*ferry_, starts, runs, labels_);
}

}  // namespace blobscope::blocks
