#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

// Labels in few bytes: a bit for each voxel that says whether a run starts there, and each run's label.
// Renumbering touches only the latter. A run starts wherever the label changes, and may start elsewhere.
namespace blobscope::blocks {

using Word = std::uint64_t;

/// Labels are packed in chunks, each of which starts with a run.
inline constexpr std::size_t chunk_voxels = std::size_t{1} << 18;

constexpr std::size_t words_for(std::size_t voxels) { return (voxels + 63) / 64; }

/// Fills `starts`, and moves the runs' labels to the front.
void pack_runs(std::span<std::uint32_t> chunk, Word* starts);

/// Those that start before this voxel.
std::size_t count_runs(const Word* starts, std::size_t voxel);

/// Writes the labels from voxel `first` on. `runs` begins with that voxel's run, and has room for as many as
/// `out`. `streaming` bypasses the cache.
void unpack_runs(const Word* starts, std::size_t first, const std::uint32_t* runs,
                 std::span<std::uint32_t> out, bool streaming = false);

}  // namespace blobscope::blocks
