#pragma once

#include <algorithm>
#include <array>

#include "engine/classic/steps/grid.hpp"
#include "engine/core/device_buffer.hpp"
#include "engine/core/progress.hpp"
#include "engine/label/cuda/check.hpp"
#include "engine/label/cuda/download.hpp"

// Runs steps as kernels. host_machine.hpp describes the calls.
namespace blobscope::classic {

struct GpuWarp {
  static constexpr unsigned all_lanes = ~0U;

  unsigned index;

  template <class Function>
  __device__ void each(const Function& function) const {
    function(threadIdx.x);
  }

  template <class Vote>
  __device__ std::uint32_t ballot(const Vote& vote) const {
    return __ballot_sync(all_lanes, vote(threadIdx.x));
  }

  template <class Offer, class Source, class Take>
  __device__ void shuffle(const Offer& offer, const Source& source, const Take& take) const {
    take(threadIdx.x, __shfl_sync(all_lanes, offer(threadIdx.x), static_cast<int>(source(threadIdx.x))));
  }
};

template <class T>
struct Register {
  T value;

  __device__ T& operator[](unsigned) { return value; }
};

struct GpuBlock {
  Index index;

  __device__ unsigned lanes() const { return Sizes::most; }
  __device__ void sync() const { __syncthreads(); }

  template <class T>
  __device__ T& shared() const {
    __shared__ T memory;
    return memory;
  }

  template <class T>
  __device__ Register<T> registers() const {
    return {};
  }

  template <class Function>
  __device__ void each(const Function& function) const {
    function(Index{threadIdx.x, threadIdx.y, threadIdx.z});
  }

  template <class Function>
  __device__ void each_warp(const Function& function) const {
    function(GpuWarp{threadIdx.y});
  }

  template <class Vote>
  __device__ bool any(const Vote& vote) const {
    return __syncthreads_or(vote(Index{threadIdx.x, threadIdx.y, threadIdx.z})) != 0;
  }
};

template <class Step>
__global__ void __launch_bounds__(Sizes::most* Sizes::most)
    run_blocks(const __grid_constant__ Step step, Index first) {
  step(GpuBlock{{blockIdx.x, first.y + blockIdx.y, first.z + blockIdx.z}});
}

template <class Step>
struct AtEachPosition {
  Step step;
  Index extent;

  __device__ void operator()(const GpuBlock& block) const {
    const Index at{block.index.x * blockDim.x + threadIdx.x, block.index.y * blockDim.y + threadIdx.y,
                   block.index.z * blockDim.z + threadIdx.z};
    if (extent.contains(at)) step(at);
  }
};

class GpuMachine {
 public:
  void begin(void* stream, std::stop_token stop) {
    stream_ = static_cast<cudaStream_t>(stream);
    stop_ = std::move(stop);
  }

  void finish() { cuda::check(cudaStreamSynchronize(stream_), "label"); }

  template <class Step>
  void launch(const Index& blocks, const Index& threads, const Step& step) {
    give_up_if(stop_);
    // CUDA's limit on a grid's second and third side.
    constexpr std::uint32_t most = 65535;
    for (std::uint32_t z = 0; z < blocks.z && blocks.x > 0; z += most) {
      for (std::uint32_t y = 0; y < blocks.y; y += most) {
        const dim3 grid(blocks.x, std::min(most, blocks.y - y), std::min(most, blocks.z - z));
        run_blocks<<<grid, dim3(threads.x, threads.y, threads.z), 0, stream_>>>(step, Index{0, y, z});
        cuda::check(cudaGetLastError(), "start labeling");
      }
    }
  }

  template <class Step>
  void for_each(const Index& extent, const Index& threads, const Step& step) {
    launch(parts_of(extent, threads), threads, AtEachPosition<Step>{step, extent});
  }

  template <class T>
  T* scratch(Scratch use, std::size_t count) {
    return memory_.at(static_cast<std::size_t>(use)).room_for<T>(count);
  }

  const auto& memory() const { return memory_; }

  void fill(std::uint32_t* memory, int byte, std::size_t count) {
    cuda::check(cudaMemsetAsync(memory, byte, count * sizeof *memory, stream_), "label");
  }

  void download(void* to, const void* from, std::size_t bytes) {
    cuda::download(from, {static_cast<std::byte*>(to), bytes}, stream_);
  }

  std::uint32_t fetch(const std::uint32_t* entry) {
    std::uint32_t value = 0;
    download(&value, entry, sizeof value);
    return value;
  }

 private:
  cudaStream_t stream_ = nullptr;
  std::stop_token stop_;
  std::array<DeviceBuffer, static_cast<std::size_t>(Scratch::count)> memory_;
};

}  // namespace blobscope::classic
