#include <cub/block/block_scan.cuh>

#include "engine/label/cuda/nodes.cuh"

namespace blobscope::cuda {
namespace {

using Scan = cub::BlockScan<std::uint32_t, chunk_groups, cub::BLOCK_SCAN_WARP_SCANS>;

/// Turns each chunk's count into the count before it. Returns the total.
__device__ std::uint32_t rank_chunks(std::uint32_t* chunk_ranks, Scan::TempStorage& memory) {
  std::uint32_t total = 0;
  for (unsigned first = 0; first < gridDim.x; first += chunk_groups) {
    const unsigned chunk = first + threadIdx.x;
    std::uint32_t before = 0;
    std::uint32_t sum = 0;
    Scan(memory).ExclusiveSum(chunk < gridDim.x ? __ldcg(chunk_ranks + chunk) : 0, before, sum);
    if (chunk < gridDim.x) chunk_ranks[chunk] = total + before;
    total += sum;
    __syncthreads();
  }
  return total;
}

/// Reads the roots plane, and writes the ranks. The block that finishes last also reports the totals.
__global__ void __launch_bounds__(chunk_groups) count_roots(Scratch scratch) {
  __shared__ Scan::TempStorage memory;
  await_previous_kernel();
  const std::uint32_t words = scratch.tiling.words();
  const std::uint32_t group = blockIdx.x * chunk_groups + threadIdx.x;
  const std::uint32_t word = group * group_words;
  std::uint32_t count = 0;
  if (word < words) {
    const uint4 roots = reinterpret_cast<const uint4*>(scratch.roots)[group];
    const auto count_at = [&](Word bits, unsigned place) {
      return word + place < words ? count_bits(bits) : 0;
    };
    count = count_at(roots.x, 0) + count_at(roots.y, 1) + count_at(roots.z, 2) + count_at(roots.w, 3);
  }
  std::uint32_t before = 0;
  std::uint32_t sum = 0;
  Scan(memory).ExclusiveSum(count, before, sum);
  if (word < words) scratch.group_ranks[group] = before;

  Counters& counters = *scratch.counters;
  bool last = false;
  __syncthreads();
  if (threadIdx.x == 0) {
    scratch.chunk_ranks[blockIdx.x] = sum;
    __threadfence();
    last = atomicInc(&counters.ranked_chunks, gridDim.x - 1) == gridDim.x - 1;
    __threadfence();
  }
  if (!__syncthreads_or(last)) return;

  const std::uint32_t components = rank_chunks(scratch.chunk_ranks, memory);
  for (std::uint32_t image = threadIdx.x; image < scratch.tiling.batch; image += chunk_groups) {
    scratch.image_ranks[image] = image == 0 ? 0 : rank_at(scratch, image * scratch.tiling.image_words(), 0);
  }
  if (threadIdx.x == 0) {
    Totals totals = counters.taken;
    totals.components = components;
    counters.taken = {};
    counters.pieces = 0;
    counters.final = totals;
    *scratch.report = totals;
  }
}

}  // namespace

bool can_overlap_launches() {
  cudaFuncAttributes kernel{};
  check(cudaFuncGetAttributes(&kernel, count_roots), "load its kernels");
  return kernel.ptxVersion >= 90;
}

void rank_roots(const Work& work) {
  launch(work, count_roots, blocks_for(work.scratch.planes.words, group_words * chunk_groups), chunk_groups,
         work.scratch);
}

}  // namespace blobscope::cuda
