#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/stream/scratch_file.hpp"

namespace blobscope::stream {

/// Labels in a scratch file, as a bit for each voxel that says whether the label changes there, and the label
/// after each change. Renumbering touches only the latter.
class StoredLabels {
 public:
  /// Appends the next slab.
  void add(std::span<const std::uint32_t> labels);
  /// Replaces each label of a slab by `map[label]`.
  void renumber(std::size_t slab, std::span<const std::uint32_t> map);
  /// As in `LabelVolume`, from any number of threads.
  void read(std::int64_t first, std::span<std::uint32_t> out) const;

 private:
  struct Chunk {
    std::int64_t first_voxel = 0;
    std::int64_t voxels = 0;
    Extent changes{};
    Extent labels{};
  };

  void read_within(const Chunk& chunk, std::size_t first, std::span<std::uint32_t> out) const;

  ScratchFile file_;
  std::vector<Chunk> chunks_;
  /// The first chunk of each slab, and one more.
  std::vector<std::size_t> slabs_{0};
};

}  // namespace blobscope::stream
