#pragma once

#include <algorithm>

#include "engine/arrays/passes.hpp"
#include "engine/label/cuda/check.hpp"

// Kernels whose threads step through all items together.
namespace blobscope::arrays {

inline constexpr unsigned threads = 256;
/// Enough to fill any card, and few enough for the host to add up their findings.
inline constexpr std::int64_t most_blocks = 1024;

__device__ inline std::int64_t first_index() { return std::int64_t{blockIdx.x} * threads + threadIdx.x; }
__device__ inline std::int64_t index_step() { return std::int64_t{gridDim.x} * threads; }

template <class... Parameters, class... Arguments>
unsigned launch(const Gpu& gpu, void (*kernel)(Parameters...), std::int64_t items,
                const Arguments&... arguments) {
  const auto blocks = static_cast<unsigned>(std::min(items / threads + 1, most_blocks));
  kernel<<<blocks, threads, 0, static_cast<cudaStream_t>(gpu.stream)>>>(arguments...);
  cuda::check(cudaGetLastError(), "read an array");
  return blocks;
}

inline void wait_for(const Gpu& gpu) {
  cuda::check(cudaStreamSynchronize(static_cast<cudaStream_t>(gpu.stream)), "read an array");
}

}  // namespace blobscope::arrays
