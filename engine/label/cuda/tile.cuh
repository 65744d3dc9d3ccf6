#pragma once

#include "engine/label/cuda/launch.cuh"

namespace blobscope::cuda {

/// As many blocks as a multiprocessor has threads for. Kernels that wait on memory gain from all of them.
#if __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ == 1000
inline constexpr unsigned resident_tiles = 2048 / tile_slots;
#else
inline constexpr unsigned resident_tiles = 1024 / tile_slots;
#endif

/// The most runs in a tile: a mask's have gaps between them.
template <bool paired>
inline constexpr unsigned most_tile_runs = tile_slots * (paired ? 32 : 16);

/// A pair rule can make a component of every voxel, and most of those are inner nodes. To tell them apart
/// costs a pass, which pays only in a tile with this many runs. A mask's tiles are never crowded.
inline constexpr unsigned crowded_tile_runs = 4 * tile_slots;

/// The word that a thread takes, in a kernel with a block for each tile.
struct Slot {
  Place origin;
  Place local;
  Place place;
  bool present;
  std::uint32_t index;

  __device__ explicit Slot(const Tiling& tiling)
      : origin(tiling.origin_of_tile(blockIdx.x)),
        local(tiling.place_of_slot(threadIdx.x)),
        place{origin.column + local.column, origin.y + local.y, origin.z + local.z, origin.image},
        present(threadIdx.x < tiling.tile_words() && tiling.contains(place)),
        index(tiling.word_at(place)) {}

  __device__ bool cut() const { return local.column == 0; }

  template <bool paired>
  __device__ RowWord<Word> word(const Planes<Word>& planes) const {
    return present ? planes.word<paired>(index, cut()) : RowWord<Word>{};
  }
};

__device__ __forceinline__ std::uint16_t& runs_before(const Scratch& scratch, std::uint32_t tile,
                                                      unsigned slot) {
  return scratch.runs_before[std::size_t{tile} * scratch.tiling.tile_words() + slot];
}

}  // namespace blobscope::cuda
