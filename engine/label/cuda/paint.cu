#include "engine/label/cuda/measure_tile.cuh"

namespace blobscope::cuda {
namespace {

struct alignas(16) PaintedWord {
  Word bits;
  Word starts;
  /// Where its voxels lie in the labels, how many there are, and the runs before them.
  std::uint64_t first_voxel : 40;
  std::uint64_t length : 8;
  std::uint64_t runs_before : 16;
};

/// Reads the planes, the runs' nodes and the ranks. Writes each label once, `span` of them with each store.
/// While the stores drain, it measures the tile along `axes` axes, if any.
template <bool paired, unsigned span, unsigned axes>
__global__ void __launch_bounds__(tile_slots, paired ? 4 : resident_tiles * 3 / 4)
    paint_tile(Scratch scratch, std::uint32_t* labels) {
  __shared__ std::uint32_t node_labels[most_tile_runs<paired> + (axes > 0 ? words_for_sums : 0)];
  __shared__ PaintedWord words[tile_slots];
  await_previous_kernel();
  const Tiling& tiling = scratch.tiling;
  const TileRecord tile = scratch.tiles[blockIdx.x];
  const Slot slot(tiling);
  const RowWord<Word> own = slot.word<paired>(scratch.planes);
  if (!scratch.holds(scratch.counters->final)) return;

  const std::uint32_t x = slot.place.column * word_bits<Word>;
  words[threadIdx.x] = {own.bits, own.starts(),
                        tiling.voxel_at(tiling.row_at(slot.place), slot.place.column, 0),
                        slot.present ? min(tiling.width - x, word_bits<Word>) : 0,
                        own.bits != 0 ? runs_before(scratch, blockIdx.x, threadIdx.x) : 0U};
  const std::uint16_t* const run_nodes = scratch.run_nodes + tile.first_run - 1;
  for (unsigned run = 1 + threadIdx.x * 16; run < tile.run_count + 16U; run += tile_slots * 16) {
    asm volatile("prefetch.global.L1 [%0];" ::"l"(run_nodes + min(run, unsigned{tile.run_count})));
  }
  const auto label_at = [&](std::uint32_t rank) { return rank - scratch.first_rank(slot.place.image) + 1; };
  for (unsigned node = threadIdx.x; node < tile.pooled_count; node += tile_slots) {
    node_labels[node] = label_at(rank_of(scratch, tile.first_node + node));
  }
  // An inner node is a root, so the word that holds its first voxel knows its rank.
  const bool has_inner = paired && tile.node_count > tile.pooled_count && own.bits != 0;
  const Word roots = has_inner ? scratch.roots[slot.index] : 0;
  std::uint32_t label = roots == 0 ? 0 : label_at(rank_at(scratch, slot.index, 0));
  for (Word rest = roots; rest != 0; rest &= rest - 1, ++label) {
    const unsigned node =
        run_nodes[words[threadIdx.x].runs_before + count_bits(own.starts() & through_lowest_bit(rest))];
    if (node >= tile.pooled_count) node_labels[node] = label;
  }
  __syncthreads();

  constexpr unsigned word_lanes = word_bits<Word> / span;
  const unsigned bit = threadIdx.x % word_lanes * span;
#pragma unroll 8
  for (unsigned turn = 0; turn < word_lanes; ++turn) {
    const PaintedWord word = words[turn * (tile_slots / word_lanes) + threadIdx.x / word_lanes];
    std::uint32_t painted[span];
    const std::uint16_t* run =
        run_nodes + word.runs_before + count_bits(word.starts & ((Word{1} << bit) - 1));
#pragma unroll
    for (unsigned i = 0; i < span; ++i) {
      run += word.starts >> (bit + i) & 1;
      painted[i] = word.bits >> (bit + i) & 1 ? node_labels[*run] : 0;
    }
    if (bit >= word.length) continue;
    std::uint32_t* const out = labels + word.first_voxel + bit;
    if constexpr (span == 4) {
      __stcs(reinterpret_cast<uint4*>(out), {painted[0], painted[1], painted[2], painted[3]});
    } else {
      __stcs(out, painted[0]);
    }
  }
  if constexpr (axes > 0) {
    if (can_measure(scratch))
      measure_tile<paired, axes>(scratch, tile, slot, own, roots, words[threadIdx.x].runs_before,
                                 node_labels);
  }
}

template <bool paired, unsigned span>
auto kernel_for(const Work& work) {
  if (!work.job.measure) return paint_tile<paired, span, 0>;
  return work.scratch.tiling.depth == 1 ? paint_tile<paired, span, 2> : paint_tile<paired, span, 3>;
}

}  // namespace

void paint(const Work& work) {
  const Tiling& tiling = work.scratch.tiling;
  const bool aligned = tiling.width % 4 == 0 && reinterpret_cast<std::uintptr_t>(work.job.labels) % 16 == 0;
  const auto kernel = work.paired ? (aligned ? kernel_for<true, 4>(work) : kernel_for<true, 1>(work))
                                  : (aligned ? kernel_for<false, 4>(work) : kernel_for<false, 1>(work));
  launch(work, kernel, tiling.tiles(), tile_slots, work.scratch, work.job.labels);
}

}  // namespace blobscope::cuda
