#include "engine/stream/stored_labels.hpp"

#include <hwy/highway.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <bit>

#include "engine/core/host_array.hpp"

namespace blobscope::stream {
namespace {

using Word = std::uint64_t;
constexpr std::size_t word_length = 64;
constexpr std::size_t chunk_voxels = std::size_t{1} << 18;

/// Of a word's worth of labels, which have another before them.
Word changes_at(const std::uint32_t* labels) {
  namespace hn = hwy::HWY_NAMESPACE;
  const hn::CappedTag<std::uint32_t, word_length> tag;
  Word same = 0;
  for (std::size_t x = 0; x < word_length; x += hn::Lanes(tag)) {
    same |= hn::BitsFromMask(tag, hn::Eq(hn::LoadU(tag, labels + x), hn::LoadU(tag, labels + x - 1))) << x;
  }
  return ~same;
}

void pack(std::span<const std::uint32_t> labels, HostArray<Word>& changes, HostArray<std::uint32_t>& runs) {
  changes.reset((labels.size() + word_length - 1) / word_length);
  runs.reset(labels.size());
  std::uint32_t* run = runs.data();
  for (std::size_t first = 0; Word& word : changes) {
    // A run starts at every voxel of the words at both ends, which spares them a loop of their own.
    const std::size_t length = std::min(word_length, labels.size() - first);
    word =
        first > 0 && length == word_length ? changes_at(&labels[first]) : ~Word{0} >> (word_length - length);
    for (Word rest = word; rest != 0; rest &= rest - 1) *run++ = labels[first + std::countr_zero(rest)];
    first += word_length;
  }
  runs.reset(static_cast<std::size_t>(run - runs.data()));
}

std::size_t runs_before(std::span<const Word> changes, std::size_t voxel) {
  std::size_t count = 0;
  for (const Word word : changes.first(voxel / word_length)) count += std::popcount(word);
  const std::size_t bit = voxel % word_length;
  return bit == 0 ? count : count + std::popcount(changes[voxel / word_length] << (word_length - bit));
}

}  // namespace

void StoredLabels::add(std::span<const std::uint32_t> labels) {
  const std::int64_t start = chunks_.empty() ? 0 : chunks_.back().first_voxel + chunks_.back().voxels;
  const std::size_t first_chunk = chunks_.size();
  chunks_.resize(first_chunk + (labels.size() + chunk_voxels - 1) / chunk_voxels);
  slabs_.push_back(chunks_.size());
  tbb::parallel_for(first_chunk, chunks_.size(), [&](std::size_t index) {
    thread_local HostArray<Word> changes;
    thread_local HostArray<std::uint32_t> runs;
    const std::size_t first = (index - first_chunk) * chunk_voxels;
    const auto part = labels.subspan(first, std::min(chunk_voxels, labels.size() - first));
    pack(part, changes, runs);
    Chunk& chunk = chunks_[index] = {start + static_cast<std::int64_t>(first), std::ssize(part)};
    file_.store(changes, chunk.changes);
    file_.store(runs, chunk.labels);
  });
}

void StoredLabels::renumber(std::size_t slab, std::span<const std::uint32_t> map) {
  tbb::parallel_for(slabs_[slab], slabs_[slab + 1], [&](std::size_t index) {
    auto runs = file_.load<HostArray<std::uint32_t>>(chunks_[index].labels);
    for (std::uint32_t& label : runs) label = map[label];
    file_.store(runs, chunks_[index].labels);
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
  const auto changes = file_.load<HostArray<Word>>(chunk.changes);
  const std::size_t end = first + out.size();
  const std::size_t first_run = runs_before(changes, first + 1) - 1;
  const auto runs =
      file_.load<HostArray<std::uint32_t>>({chunk.labels.offset + first_run * sizeof(std::uint32_t),
                                            (runs_before(changes, end) - first_run) * sizeof(std::uint32_t)});
  const std::uint32_t* run = runs.data();
  out[0] = *run;
  for (std::size_t voxel = first + 1; voxel < end;) {
    const auto part = out.subspan(voxel - first, std::min(word_length - voxel % word_length, end - voxel));
    Word word = changes[voxel / word_length] >> voxel % word_length;
    voxel += part.size();
    if (word == 0) {
      std::ranges::fill(part, *run);
      continue;
    }
    for (std::uint32_t& label : part) {
      run += word & 1;
      word >>= 1;
      label = *run;
    }
  }
}

}  // namespace blobscope::stream
