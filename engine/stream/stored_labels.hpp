#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/blocks/packed_labels.hpp"
#include "engine/stream/scratch_file.hpp"

namespace blobscope::stream {

/// Packed labels in a scratch file.
class StoredLabels {
 public:
  /// Appends the next slab.
  void add(const blocks::PackedLabels& labels);
  /// Replaces each label of a slab by `map[label]`.
  void renumber(std::size_t slab, std::span<const std::uint32_t> map);
  /// As in `LabelVolume`, from any number of threads.
  void read(std::int64_t first, std::span<std::uint32_t> out) const;

 private:
  struct Chunk {
    std::int64_t first_voxel = 0;
    std::int64_t voxels = 0;
    Extent starts{};
    Extent runs{};
  };

  void read_within(const Chunk& chunk, std::size_t first, std::span<std::uint32_t> out) const;

  ScratchFile file_;
  std::vector<Chunk> chunks_;
  /// The first chunk of each slab, and one more.
  std::vector<std::size_t> slabs_{0};
};

}  // namespace blobscope::stream
