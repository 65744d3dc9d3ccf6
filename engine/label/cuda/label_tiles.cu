#include "engine/label/cuda/threshold.cuh"
#include "engine/label/cuda/tile_memory.cuh"
#include "engine/label/steps/links.hpp"
#include "engine/label/steps/union_find.hpp"

namespace blobscope::cuda {
namespace {

/// Calls `function(own, other)` with the runs of each link from the slot's word that stays within the tile.
template <Connectivity connectivity, bool paired, class Plane, class Function>
__device__ void for_each_link(const Scratch& scratch, const TileMemory<paired>& tile, const Slot& slot,
                              const Plane& plane, const Function& function) {
  const RowWord<Word> word = tile.word(threadIdx.x);
  if (!slot.present || (!paired && (word.bits | word.before) == 0)) return;
  const Tiling& tiling = scratch.tiling;
  const auto visible = [&](Row row) { return tiling.tile_contains(slot.local.in(row)); };
  const auto rows = [&](Row row) {
    return visible(row) ? tile.word(tiling.slot_at(slot.local.in(row))) : RowWord<Word>{};
  };
  const unsigned own_base = tile.runs_before[threadIdx.x] - 1;
  for_each_linked_row<connectivity>([&](auto row) {
    if (!visible(row())) return;
    const unsigned other_base = tile.runs_before[tiling.slot_at(slot.local.in(row()))] - 1;
    for_each_links<connectivity, paired, decltype(row)::value>(
        plane, slot.cut(), word, rows, [&](const Links<Word>& links) {
          links.for_each([&](unsigned own, unsigned other) { function(own_base + own, other_base + other); });
        });
  });
}

/// A run's first link costs one atomic. Further ones wait until those trees are flat, and are then shared out
/// evenly among the threads.
template <Connectivity connectivity, bool paired, class Plane>
__device__ void unite_runs(const Scratch& scratch, TileMemory<paired>& tile, const Slot& slot,
                           const Plane& plane, unsigned run_count) {
  const RunForest forest{tile.entries};
  unsigned* const pairs = tile.entries + spread(run_count);
  const unsigned room = tile.entry_count - spread(run_count);
  for_each_link<connectivity>(scratch, tile, slot, plane, [&](unsigned own, unsigned other) {
    const unsigned parent = spread(other);
    const unsigned old = forest.lower(spread(own), parent);
    if (old == spread(own)) return;
    const unsigned turn = atomicAdd(&tile.waiting_pairs, 1);
    if (turn < room) {
      pairs[turn] = old << 16 | parent;
    } else {
      unite<true>(forest, old, parent);
    }
  });
  __syncthreads();
  for (unsigned run = threadIdx.x; run < run_count; run += tile_slots) flatten(forest, spread(run));
  const unsigned pair_count = min(tile.waiting_pairs, room);
  __syncthreads();
  if (pair_count == 0) return;
  for (unsigned turn = threadIdx.x; turn < pair_count; turn += tile_slots) {
    unite<true>(forest, pairs[turn] >> 16, pairs[turn] & 0xffff);
  }
  __syncthreads();
}

/// The first voxels of those of a word's runs whose entries are `chosen`.
template <class Chosen>
__device__ Word choose_runs(Word starts, unsigned run, const Chosen& chosen) {
  Word found = 0;
  for (; starts != 0; starts &= starts - 1, ++run) {
    if (chosen(spread(run))) found |= starts & -starts;
  }
  return found;
}

/// Marks and counts the roots of the word's runs that touch another tile.
template <bool paired>
__device__ void mark_seam_roots(const Tiling& tiling, TileMemory<paired>& tile, const Slot& slot,
                                RowWord<Word> word, unsigned first_run) {
  const auto mark = [&](unsigned run) {
    unsigned root = spread(run);
    while (tile.entries[root] != root) root = tile.entries[root];
    const Word bit = Word{1} << root % word_bits<Word>;
    if ((atomicOr(tile.at_seam + root / word_bits<Word>, bit) & bit) == 0) atomicAdd(&tile.seam_count, 1);
  };
  const auto is_last = [](unsigned place, unsigned shift) { return (place + 1) >> shift != 0; };
  const Place& local = slot.local;
  const unsigned end_run = first_run + count_bits(word.starts());
  if ((tiling.tiles_y > 1 && (local.y == 0 || is_last(local.y, tiling.y_shift))) ||
      (tiling.tiles_z > 1 && (local.z == 0 || is_last(local.z, tiling.z_shift)))) {
    for (unsigned run = first_run; run < end_run; ++run) mark(run);
  } else if (tiling.tiles_x > 1) {
    if (local.column == 0 && (word.bits & 1) != 0) mark(first_run);
    if (is_last(local.column, tiling.x_shift) && carry_of(word.bits) != 0) mark(end_run - 1);
  }
}

/// Reads the image, or a pair rule's planes. Unites each tile's runs in shared memory, and writes its record,
/// runs, nodes and roots, and a mask's foreground plane.
template <Connectivity connectivity, bool paired>
__global__ void __launch_bounds__(tile_slots, paired ? 4 : resident_tiles)
    label_tile(const __grid_constant__ Scratch scratch, const __grid_constant__ Threshold threshold) {
  __shared__ TileMemory<paired> tile;
  await_previous_kernel();
  const Slot slot(scratch.tiling);
  const auto plane = scratch.planes.links_at<connectivity, paired>(slot.index, slot.present);
  RowWord<Word> word;
  if constexpr (paired) {
    word = slot.word<true>(scratch.planes);
  } else if (slot.present) {
    word.bits = scratch.planes.foreground[slot.index] = threshold(slot.place);
  }
  tile.words[threadIdx.x] = {word.bits, word.before};
  if (!__syncthreads_or(word.bits != 0)) {
    if (threadIdx.x == 0) scratch.tiles[blockIdx.x] = {};
    if (slot.present) scratch.roots[slot.index] = 0;
    return;
  }
  if constexpr (!paired) {
    word.before = word.bits << 1 | (slot.cut() ? 0 : carry_of(tile.words[threadIdx.x - 1].x));
    tile.words[threadIdx.x].y = word.before;
  }
  const Word starts = word.starts();
  unsigned first_run = 0;
  unsigned run_count = 0;
  typename TileMemory<paired>::Scan(tile.scan).ExclusiveSum(count_bits(starts), first_run, run_count);
  tile.runs_before[threadIdx.x] = first_run;
  if (slot.present) runs_before(scratch, blockIdx.x, threadIdx.x) = first_run;
  for (unsigned run = threadIdx.x; run < run_count; run += tile_slots)
    tile.entries[spread(run)] = spread(run);
  if (threadIdx.x == 0) tile.waiting_pairs = tile.pooled_count = tile.inner_count = tile.seam_count = 0;
  const bool crowded = paired && run_count >= crowded_tile_runs;
  for (unsigned at = threadIdx.x; crowded && at * word_bits<Word> < spread(run_count); at += tile_slots)
    tile.at_seam[at] = 0;
  __syncthreads();

  unite_runs<connectivity>(scratch, tile, slot, plane, run_count);

  const Word roots = choose_runs(starts, first_run, [&](unsigned run) { return tile.entries[run] == run; });
  const auto number_nodes = [&](Word chosen, unsigned node) {
    for (; chosen != 0; chosen &= chosen - 1, ++node)
      tile.entries[spread(first_run + count_bits(starts & through_lowest_bit(chosen)) - 1)] =
          node | node_flag;
  };
  Word pooled = roots;
  if (crowded) {
    mark_seam_roots(scratch.tiling, tile, slot, word, first_run);
    __syncthreads();
    pooled = choose_runs(starts, first_run, [&](unsigned run) {
      return (tile.at_seam[run / word_bits<Word>] >> run % word_bits<Word> & 1) != 0;
    });
    if (const Word inner = roots ^ pooled)
      number_nodes(inner, tile.seam_count + atomicAdd(&tile.inner_count, count_bits(inner)));
  }
  // A word's pooled nodes are consecutive, which keeps their keys in the order of their voxels.
  const unsigned word_node = pooled == 0 ? 0 : atomicAdd(&tile.pooled_count, count_bits(pooled));
  number_nodes(pooled, word_node);
  __syncthreads();
  Totals& taken = scratch.counters->taken;
  if (threadIdx.x == 0) tile.first_run = atomicAdd(&taken.runs, run_count);
  if (threadIdx.x == warp_lanes) tile.first_node = atomicAdd(&taken.pooled_nodes, tile.pooled_count);
  if (crowded && threadIdx.x == 2 * warp_lanes) atomicAdd(&taken.inner_nodes, tile.inner_count);
  __syncthreads();
  if (!scratch.holds({tile.first_run + run_count, tile.first_node + tile.pooled_count, 0, 0})) return;

  const auto first_node = static_cast<std::uint32_t>(tile.first_node);
  if (threadIdx.x == 0) {
    scratch.tiles[blockIdx.x] = {tile.first_run, tile.pooled_count, first_node,
                                 static_cast<std::uint16_t>(run_count),
                                 static_cast<std::uint16_t>(tile.pooled_count + tile.inner_count)};
  }
  if (slot.present) scratch.roots[slot.index] = roots;
  for (Word rest = pooled, node = first_node + word_node; rest != 0; rest &= rest - 1, ++node) {
    scratch.node_parents[node] = NodeKey{slot.index} << 32 | node;
    scratch.node_bits[node] = lowest_bit(rest);
  }
  std::uint16_t* const run_nodes = scratch.run_nodes + tile.first_run;
  for (unsigned run = threadIdx.x; run < run_count; run += tile_slots) {
    run_nodes[run] = RunForest{tile.entries}.node_of(spread(run));
  }
}

}  // namespace

void label_tiles(const Work& work) {
  const Threshold threshold(work.job);
  visit_neighbourhood(work.job.connectivity, work.paired, [&]<Connectivity connectivity, bool paired> {
    launch(work, label_tile<connectivity, paired>, work.scratch.tiling.tiles(), tile_slots, work.scratch,
           threshold);
  });
}

}  // namespace blobscope::cuda
