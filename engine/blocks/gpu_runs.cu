#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <cub/device/device_select.cuh>

#include "engine/blocks/gpu_runs.hpp"
#include "engine/label/cuda/launch.cuh"

namespace blobscope::cuda {
namespace {

constexpr unsigned threads = 256;
constexpr unsigned labels_per_thread = 8;

/// Reads every label, and writes the bits of `starts`, half a word for each warp and turn.
__global__ void mark_starts(const std::uint32_t* __restrict__ labels, std::size_t count,
                            std::uint32_t* __restrict__ starts) {
  const std::size_t first = std::size_t{blockIdx.x} * threads * labels_per_thread + threadIdx.x;
  bool marks[labels_per_thread];
  for (unsigned turn = 0; turn < labels_per_thread; ++turn) {
    const std::size_t voxel = first + turn * threads;
    marks[turn] = voxel < count && (voxel % blocks::chunk_voxels == 0 || labels[voxel] != labels[voxel - 1]);
  }
  for (unsigned turn = 0; turn < labels_per_thread; ++turn) {
    const std::size_t half = (first + turn * threads) / warp_lanes;
    const std::uint32_t bits = __ballot_sync(all_lanes, marks[turn]);
    if (threadIdx.x % warp_lanes == 0 && half / 2 < blocks::words_for(count)) starts[half] = bits;
  }
}

struct StartsRun {
  __host__ __device__ bool operator()(std::int64_t voxel) const {
    return (starts[voxel / warp_lanes] >> voxel % warp_lanes & 1) != 0;
  }

  const std::uint32_t* starts;
};

}  // namespace

void pack_runs(std::span<std::uint32_t> labels, blocks::Word* starts, DeviceBuffer& scratch, void* stream) {
  const auto on = static_cast<cudaStream_t>(stream);
  auto* const halves = reinterpret_cast<std::uint32_t*>(starts);
  mark_starts<<<blocks_for(labels.size(), threads * labels_per_thread), threads, 0, on>>>(
      labels.data(), labels.size(), halves);
  check(cudaGetLastError(), "pack labels");

  const auto marks =
      thrust::make_transform_iterator(thrust::counting_iterator<std::int64_t>(0), StartsRun{halves});
  std::size_t bytes = 0;
  const auto select = [&](void* memory) {
    check(cub::DeviceSelect::Flagged(memory, bytes, labels.data(), marks, thrust::discard_iterator<>(),
                                     std::ssize(labels), on),
          "pack labels");
  };
  select(nullptr);
  select(scratch.room_for<std::byte>(bytes));
  check(cudaStreamSynchronize(on), "pack labels");
}

}  // namespace blobscope::cuda
