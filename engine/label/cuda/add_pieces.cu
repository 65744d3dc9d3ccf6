#include "engine/label/cuda/table.cuh"
#include "engine/label/steps/add_atomically.hpp"

namespace blobscope::cuda {
namespace {

constexpr unsigned piece_threads = 128;
constexpr unsigned piece_blocks = 1024;
/// Summing within a warp takes long, and pays only where thousands of pieces would queue for one row.
constexpr unsigned fewest_to_sum_first = 4;
constexpr unsigned fewest_pieces_to_sum = 1024;

/// Reads the pieces, and adds them to their rows. Those of one component are summed within each warp first.
__global__ void __launch_bounds__(piece_threads) add_to_rows(Scratch scratch) {
  await_previous_kernel();
  if (!can_measure(scratch)) return;
  const Component* const pieces = scratch.table + scratch.counters->final.components;
  const std::size_t count = scratch.counters->pieces;
  for (std::size_t piece = blockIdx.x * piece_threads + threadIdx.x; piece < count;
       piece += gridDim.x * piece_threads) {
    Component part = pieces[piece];
    const auto rank = static_cast<std::uint32_t>(part.first_voxel);
    const auto same = cg::labeled_partition(cg::coalesced_threads(), rank);
    if (count >= fewest_pieces_to_sum && same.size() >= fewest_to_sum_first) {
      sum_over<3, std::uint64_t>(same, part);
      if (same.thread_rank() > 0) continue;
    }
    add_atomically(scratch.table[rank], part);
  }
}

}  // namespace

void add_pieces(const Work& work) {
  launch(work, add_to_rows, std::min(piece_blocks, blocks_for(work.scratch.table_rows, piece_threads)),
         piece_threads, work.scratch);
}

}  // namespace blobscope::cuda
