#include "engine/stream/stored_labels.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>

namespace blobscope::stream {

void StoredLabels::add(const blocks::PackedLabels& labels) {
  const std::int64_t start = chunks_.empty() ? 0 : chunks_.back().first_voxel + chunks_.back().voxels;
  const std::size_t first_chunk = chunks_.size();
  chunks_.resize(first_chunk + labels.chunks());
  slabs_.push_back(chunks_.size());
  tbb::parallel_for(std::size_t{0}, labels.chunks(), [&](std::size_t index) {
    const auto [starts, runs, voxels] = labels.chunk(index);
    Chunk& chunk = chunks_[first_chunk + index] = {
        start + static_cast<std::int64_t>(index * blocks::chunk_voxels), static_cast<std::int64_t>(voxels)};
    file_.store(starts, chunk.starts);
    file_.store(runs, chunk.runs);
  });
}

void StoredLabels::renumber(std::size_t slab, std::span<const std::uint32_t> map) {
  tbb::parallel_for(slabs_[slab], slabs_[slab + 1], [&](std::size_t index) {
    auto runs = file_.load<HostArray<std::uint32_t>>(chunks_[index].runs);
    for (std::uint32_t& label : runs) label = map[label];
    file_.store(runs, chunks_[index].runs);
  });
}

void StoredLabels::read(std::int64_t first, std::span<std::uint32_t> out) const {
  auto chunk = std::ranges::upper_bound(chunks_, first, {}, &Chunk::first_voxel) - 1;
  for (; !out.empty(); ++chunk) {
    const std::int64_t skipped = std::max<std::int64_t>(first - chunk->first_voxel, 0);
    const auto count = std::min(out.size(), static_cast<std::size_t>(chunk->voxels - skipped));
    read_within(*chunk, static_cast<std::size_t>(skipped), out.first(count));
    out = out.subspan(count);
  }
}

void StoredLabels::read_within(const Chunk& chunk, std::size_t first, std::span<std::uint32_t> out) const {
  const auto starts = file_.load<HostArray<blocks::Word>>(chunk.starts);
  const std::size_t first_run = blocks::count_runs(starts.data(), first + 1) - 1;
  const std::size_t count = blocks::count_runs(starts.data(), first + out.size()) - first_run;
  HostArray<std::uint32_t> runs(out.size());
  file_.read(chunk.runs.offset + first_run * sizeof(std::uint32_t),
             std::as_writable_bytes(std::span(runs).first(count)));
  blocks::unpack_runs(starts.data(), first, runs.data(), out);
}

}  // namespace blobscope::stream
