#pragma once

#include <cub/block/block_scan.cuh>

#include "engine/label/cuda/tile.cuh"

// What a block holds in shared memory while it unites a tile's runs.
namespace blobscope::cuda {

/// A run's place in the forest. The gaps spread threads whose words have as many runs over the memory banks.
__host__ __device__ constexpr unsigned spread(unsigned run) { return run + run / 32; }

/// Once the tile is united, a root's entry holds this flag and its node.
constexpr unsigned node_flag = 1U << 31;

struct RunForest {
  unsigned* parents;

  __device__ unsigned parent(unsigned run) const { return *static_cast<volatile unsigned*>(parents + run); }
  __device__ void shorten(unsigned run, unsigned ancestor) const { atomicMin(parents + run, ancestor); }
  __device__ unsigned lower(unsigned run, unsigned parent) const { return atomicMin(parents + run, parent); }

  __device__ unsigned node_of(unsigned run) const {
    unsigned entry = parents[run];
    while ((entry & node_flag) == 0) entry = parents[entry];
    return entry & ~node_flag;
  }
};

template <bool paired>
struct TileMemory {
  using Scan = cub::BlockScan<unsigned, tile_slots, cub::BLOCK_SCAN_WARP_SCANS>;
  /// The forest, and after it the pairs that wait to be united.
  static constexpr unsigned entry_count = spread(most_tile_runs<paired>) + 1024;

  unsigned entries[entry_count];
  /// Each slot's `RowWord`, in a type that needs no constructor.
  uint2 words[tile_slots];
  std::uint16_t runs_before[tile_slots];
  typename Scan::TempStorage scan;
  unsigned waiting_pairs;
  unsigned pooled_count;
  unsigned inner_count;
  unsigned seam_count;
  /// A bit for each entry: whether it is the root of a run that touches another tile.
  Word at_seam[paired ? spread(most_tile_runs<paired>) / word_bits<Word> : 1];
  unsigned long long first_run;
  unsigned long long first_node;

  __device__ RowWord<Word> word(unsigned slot) const {
    const uint2 both = words[slot];
    return {both.x, both.y};
  }
};

}  // namespace blobscope::cuda
