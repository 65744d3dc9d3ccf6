#include "engine/blocks/packed_labels.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <cstring>
#include <numeric>
#include <vector>

namespace blobscope::blocks {

std::span<std::uint32_t> PackedLabels::place_of(std::size_t chunk) const {
  const auto rest = place_.subspan(chunk * chunk_voxels);
  return rest.first(std::min(chunk_voxels, rest.size()));
}

PackedLabels::Chunk PackedLabels::chunk(std::size_t index) const {
  const auto place = place_of(index);
  const std::span starts(&starts_[words_for(index * chunk_voxels)], words_for(place.size()));
  return {starts, place.first(count_runs(starts.data(), place.size())), place.size()};
}

void PackedLabels::pack(std::span<std::uint32_t> labels) {
  place_ = labels;
  starts_.reset(words_for(labels.size()));
  tbb::parallel_for(std::size_t{0}, chunks(), [&](std::size_t index) {
    pack_runs(place_of(index), &starts_[words_for(index * chunk_voxels)]);
  });
}

void PackedLabels::fetch(const cuda::Ferry& ferry, const Word* starts, const std::uint32_t* runs,
                         std::span<std::uint32_t> place) {
  place_ = place;
  starts_.reset(words_for(place.size()));
  ferry.download(starts, std::as_writable_bytes(std::span(starts_)));
  // Where each chunk's runs begin on the GPU, in bytes.
  std::vector<std::size_t> offsets(chunks() + 1);
  tbb::parallel_for(std::size_t{0}, chunks(),
                    [&](std::size_t index) { offsets[index + 1] = chunk(index).runs.size_bytes(); });
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  ferry.download(runs, offsets.back(), [&](std::size_t offset, std::span<const std::byte> bytes) {
    auto index = static_cast<std::size_t>(std::ranges::upper_bound(offsets, offset) - offsets.begin()) - 1;
    for (; !bytes.empty(); offset = offsets[++index]) {
      const std::size_t count = std::min(bytes.size(), offsets[index + 1] - offset);
      std::memcpy(&std::as_writable_bytes(place_of(index))[offset - offsets[index]], bytes.data(), count);
      bytes = bytes.subspan(count);
    }
  });
}

void PackedLabels::read(std::size_t first, std::span<std::uint32_t> out) const {
  for (std::size_t index = first / chunk_voxels, skipped = first % chunk_voxels; !out.empty(); skipped = 0) {
    const auto [starts, runs, voxels] = chunk(index++);
    const auto part = out.first(std::min(out.size(), voxels - skipped));
    unpack_runs(starts.data(), skipped, &runs[count_runs(starts.data(), skipped + 1) - 1], part);
    out = out.subspan(part.size());
  }
}

void PackedLabels::unpack(std::span<const std::uint32_t> map) {
  tbb::enumerable_thread_specific<HostArray<std::uint32_t>> buffers(chunk_voxels);
  tbb::parallel_for(std::size_t{0}, chunks(), [&](std::size_t index) {
    const Chunk own = chunk(index);
    std::uint32_t* const runs = buffers.local().data();
    std::ranges::transform(own.runs, runs, [map](std::uint32_t label) { return map[label]; });
    unpack_runs(own.starts.data(), 0, runs, place_of(index), true);
  });
}

}  // namespace blobscope::blocks
