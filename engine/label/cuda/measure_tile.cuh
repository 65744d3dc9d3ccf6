#pragma once

#include <span>

#include "engine/label/cuda/nodes.cuh"
#include "engine/label/cuda/table.cuh"
#include "engine/label/cuda/tile.cuh"

namespace blobscope::cuda {

/// The statistics of some of a tile's nodes, measured from its origin, where 32 bits hold them.
template <unsigned axes>
struct NodeSums {
  /// The upper half holds the slot and bit of an inner node's first voxel.
  unsigned voxels;
  unsigned sum[axes];
  unsigned min[axes];
  unsigned max[axes];

  __device__ void clear() {
    voxels = 0;
    for (unsigned axis = 0; axis < axes; ++axis) {
      sum[axis] = max[axis] = 0;
      min[axis] = ~0U;
    }
  }

  __device__ void start_at(unsigned slot, unsigned bit) { atomicAdd(&voxels, slot << 24 | bit << 16); }
  __device__ unsigned first_slot() const { return voxels >> 24; }
  __device__ unsigned first_bit() const { return voxels >> 16 & 0xff; }

  __device__ void add(const Component& part) {
    atomicAdd(&voxels, static_cast<unsigned>(part.voxels));
    for (unsigned axis = 0; axis < axes; ++axis) {
      atomicAdd(&sum[axis], static_cast<unsigned>(part.sum[axis]));
      atomicMin(&min[axis], part.min[axis]);
      atomicMax(&max[axis], part.max[axis]);
    }
  }
};

/// The sums lie behind the nodes' labels, and take whatever room those leave. This many words are added to
/// it.
inline constexpr unsigned words_for_sums = 2560;

/// The statistics of some of a word's voxels, measured from the tile's origin.
__device__ inline Component measure_bits(Word bits, const Place& local) {
  if (bits == 0) return Component::none();
  const unsigned count = count_bits(bits);
  const unsigned x = local.column * word_bits<Word>;
  const unsigned bit_sum = count_bits(bits & 0xaaaaaaaa) + 2 * count_bits(bits & 0xcccccccc) +
                           4 * count_bits(bits & 0xf0f0f0f0) + 8 * count_bits(bits & 0xff00ff00) +
                           16 * count_bits(bits & 0xffff0000);
  return {count,
          {count * x + bit_sum, count * local.y, count * local.z},
          0,
          {x + lowest_bit(bits), local.y, local.z},
          {x + 31 - __clz(static_cast<int>(bits)), local.y, local.z}};
}

template <unsigned axes>
__device__ Component from_image_origin(const NodeSums<axes>& sums, const Place& origin) {
  const std::uint32_t offset[3] = {origin.column * word_bits<Word>, origin.y, origin.z};
  Component part{sums.voxels & 0xffff, {}, 0, {}, {}};
  for (unsigned axis = 0; axis < axes; ++axis) {
    part.sum[axis] = sums.sum[axis] + part.voxels * offset[axis];
    part.min[axis] = offset[axis] + sums.min[axis];
    part.max[axis] = offset[axis] + sums.max[axis];
  }
  return part;
}

/// Two neighbouring threads call it, so that each store fills a whole sector of memory.
__device__ inline void write_row(Component* row, const Component& part) {
  const bool odd = threadIdx.x % 2 == 1;
  const auto quarters = __builtin_bit_cast(std::array<uint4, 4>, part);
  uint4* const out = reinterpret_cast<uint4*>(row) + odd;
  out[0] = odd ? quarters[1] : quarters[0];
  out[2] = odd ? quarters[3] : quarters[2];
}

/// Writes a pooled node's row or piece. Two neighbouring threads call it.
__device__ inline void write_node(const Scratch& scratch, std::uint32_t node, std::uint32_t image,
                                  std::uint32_t rank, Component part) {
  const Tiling& tiling = scratch.tiling;
  const NodeKey parent = scratch.node_parents[node];
  if (node_of(parent) == node) {
    // The root's own voxels may have been added to another node of the same component.
    if (part.voxels == 0) part = Component::none();
    const std::uint32_t word = word_of(parent) - image * tiling.image_words();
    part.first_voxel =
        tiling.voxel_at(word / tiling.row_words, word % tiling.row_words, scratch.node_bits[node]);
    write_row(scratch.table + rank, part);
  } else if (part.voxels > 0 && threadIdx.x % 2 == 0) {
    Counters& counters = *scratch.counters;
    part.first_voxel = rank;
    scratch.table[std::size_t{counters.final.components} + atomicAdd(&counters.pieces, 1)] = part;
  }
}

/// Sums a tile's nodes in shared memory, and writes them to the table. The whole block calls it. One
/// component of the tile, likely its largest, is summed across each warp first, so that threads do not queue
/// for it. `roots` has the first voxels of the word's inner nodes, and may have other roots.
template <bool paired, unsigned axes>
__device__ void measure_tile(const Scratch& scratch, const TileRecord& tile, const Slot& slot,
                             RowWord<Word> word, Word roots, unsigned runs_before_word,
                             std::span<std::uint32_t> node_labels) {
  auto* const sums = reinterpret_cast<NodeSums<axes>*>(node_labels.data() + tile.node_count);
  // A tile with more nodes takes several passes.
  const unsigned pass_nodes = node_labels.subspan(tile.node_count).size_bytes() / sizeof *sums;
  const std::uint16_t* const run_nodes = scratch.run_nodes + tile.first_run;
  for (unsigned first = 0; first < tile.node_count; first += pass_nodes) {
    const unsigned count = min(pass_nodes, tile.node_count - first);
    const std::uint32_t* const labels = node_labels.data() + first;
    const unsigned common = min(run_nodes[tile.run_count / 2] - first, count - 1);
    for (unsigned node = threadIdx.x; node < count; node += tile_slots) sums[node].clear();
    __syncthreads();

    Word common_bits = 0;
    Word rest = word.bits;
    const std::uint32_t common_label = labels[common];
    const std::uint16_t* run = run_nodes + runs_before_word - word.continues();
    for (Word ends = word.ends(); ends != 0; ends &= ends - 1) {
      const Word bits = rest & through_lowest_bit(ends);
      rest ^= bits;
      const unsigned node = *run++ - first;
      if (node >= count) continue;
      if ((bits & roots) != 0) sums[node].start_at(threadIdx.x, lowest_bit(bits));
      if (labels[node] == common_label) {
        common_bits |= bits;
      } else {
        const unsigned x = slot.local.column * word_bits<Word> + lowest_bit(bits);
        sums[node].add(Component::run(x, slot.local.y, slot.local.z, count_bits(bits), 0));
      }
    }
    if (__any_sync(all_lanes, common_bits != 0)) {
      Component part = measure_bits(common_bits, slot.local);
      sum_over<axes, unsigned>(cg::tiled_partition<warp_lanes>(cg::this_thread_block()), part);
      if (threadIdx.x % warp_lanes == 0) sums[common].add(part);
    }
    __syncthreads();

    for (unsigned node = threadIdx.x / 2; node < count; node += tile_slots / 2) {
      const std::uint32_t rank = scratch.first_rank(slot.place.image) + labels[node] - 1;
      Component part = from_image_origin(sums[node], slot.origin);
      if (!paired || first + node < tile.pooled_count) {
        write_node(scratch, tile.first_node + first + node, slot.place.image, rank, part);
      } else {
        const Tiling& tiling = scratch.tiling;
        const Place local = tiling.place_of_slot(sums[node].first_slot());
        part.first_voxel =
            tiling.voxel_at(tiling.row_at({0, slot.origin.y + local.y, slot.origin.z + local.z, 0}),
                            slot.origin.column + local.column, sums[node].first_bit());
        write_row(scratch.table + rank, part);
      }
    }
    if (first + count < tile.node_count) __syncthreads();
  }
}

}  // namespace blobscope::cuda
