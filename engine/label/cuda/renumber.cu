#include "engine/label/cuda/check.hpp"
#include "engine/label/cuda/renumber.hpp"

namespace blobscope::cuda {
namespace {

constexpr unsigned threads = 256;
constexpr unsigned labels_per_thread = 8;

/// Reads every label, and writes those that change.
__global__ void renumber_labels(std::uint32_t* labels, std::size_t count, const std::uint32_t* new_labels,
                                const std::uint32_t* starts, unsigned blocks_per_image) {
  const unsigned image = blockIdx.x / blocks_per_image;
  labels += image * count;
  if (starts != nullptr) new_labels += starts[image];
  const std::size_t first =
      std::size_t{blockIdx.x % blocks_per_image} * threads * labels_per_thread + threadIdx.x;
  std::uint32_t old[labels_per_thread];
  for (unsigned i = 0; i < labels_per_thread; ++i) {
    old[i] = first + i * threads < count ? labels[first + i * threads] : 0;
  }
  for (unsigned i = 0; i < labels_per_thread; ++i) {
    if (old[i] != 0 && new_labels[old[i]] != old[i]) labels[first + i * threads] = new_labels[old[i]];
  }
}

}  // namespace

void renumber(std::span<std::uint32_t> labels, const std::uint32_t* new_labels, void* stream,
              std::span<const std::uint32_t> starts) {
  const auto images = static_cast<unsigned>(starts.empty() ? 1 : starts.size());
  const std::size_t count = labels.size() / images;
  const auto blocks = static_cast<unsigned>(count / (threads * labels_per_thread) + 1);
  const auto on = static_cast<cudaStream_t>(stream);
  renumber_labels<<<blocks * images, threads, 0, on>>>(labels.data(), count, new_labels, starts.data(),
                                                       blocks);
  check(cudaGetLastError(), "renumber");
  check(cudaStreamSynchronize(on), "renumber");
}

}  // namespace blobscope::cuda
