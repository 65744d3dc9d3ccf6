#pragma once

#include "engine/blocks/runs.hpp"
#include "engine/core/host_array.hpp"
#include "engine/label/cuda/ferry.hpp"

namespace blobscope::blocks {

/// Labels as runs. It borrows the host memory of the plain labels: a chunk's runs lie at the front of the
/// chunk's own place, so that any thread can unpack it there.
class PackedLabels {
 public:
  struct Chunk {
    std::span<const Word> starts;
    std::span<const std::uint32_t> runs;
    std::size_t voxels;
  };

  void pack(std::span<std::uint32_t> labels);
  /// Takes what `cuda::pack_runs` has left on the GPU, for labels that belong in `place`.
  void fetch(const cuda::Ferry& ferry, const Word* starts, const std::uint32_t* runs,
             std::span<std::uint32_t> place);

  std::size_t chunks() const { return (place_.size() + chunk_voxels - 1) / chunk_voxels; }
  Chunk chunk(std::size_t index) const;
  /// From any number of threads.
  void read(std::size_t first, std::span<std::uint32_t> out) const;
  /// Writes `map[label]` for each voxel, over the runs.
  void unpack(std::span<const std::uint32_t> map);

 private:
  std::span<std::uint32_t> place_of(std::size_t chunk) const;

  std::span<std::uint32_t> place_;
  HostArray<Word> starts_;
};

}  // namespace blobscope::blocks
