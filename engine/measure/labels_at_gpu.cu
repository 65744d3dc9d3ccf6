#include <bit>

#include "engine/core/device_buffer.hpp"
#include "engine/label/cuda/check.hpp"
#include "engine/measure/labels_at_gpu.hpp"

namespace blobscope::cuda {
namespace {

constexpr unsigned threads = 256;

/// Reads an index and the label there, and writes that label.
__global__ void gather_labels(const std::uint32_t* labels, const std::uint64_t* voxels, std::size_t count,
                              std::uint32_t* found) {
  const std::size_t index = std::size_t{blockIdx.x} * threads + threadIdx.x;
  if (index < count) found[index] = labels[voxels[index]];
}

}  // namespace

void gather(const std::uint32_t* labels, std::span<const std::uint64_t> voxels,
            std::span<std::uint32_t> found) {
  // Kept, and grown in few steps, since freeing GPU memory waits for the whole device.
  thread_local DeviceBuffer asked;
  thread_local DeviceBuffer answers;
  asked.reserve(std::bit_ceil(voxels.size_bytes()));
  answers.reserve(std::bit_ceil(found.size_bytes()));
  asked.upload(std::as_bytes(voxels));
  gather_labels<<<static_cast<unsigned>(voxels.size() / threads + 1), threads>>>(
      labels, asked.data<std::uint64_t>(), voxels.size(), answers.data<std::uint32_t>());
  check(cudaGetLastError(), "read labels");
  check(cudaMemcpy(found.data(), answers.data(), found.size_bytes(), cudaMemcpyDeviceToHost), "read labels");
}

}  // namespace blobscope::cuda
