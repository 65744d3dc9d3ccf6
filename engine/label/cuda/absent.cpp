// Stands in for the GPU's code in a build without CUDA.

#include "engine/blocks/gpu_runs.hpp"
#include "engine/core/device.hpp"
#include "engine/core/device_buffer.hpp"
#include "engine/graph/backend.hpp"
#include "engine/label/backend.hpp"
#include "engine/label/cuda/download.hpp"
#include "engine/label/cuda/ferry.hpp"
#include "engine/label/cuda/renumber.hpp"
#include "engine/measure/count_curve_backends.hpp"

namespace blobscope {

const GpuStatus& gpu_status() {
  static const GpuStatus status{false, "this build has no CUDA support", false};
  return status;
}

void DeviceBuffer::Free::operator()(void*) const {}
void DeviceBuffer::reserve(std::size_t) { refuse_gpu(); }
void DeviceBuffer::upload(std::span<const std::byte>) { refuse_gpu(); }
void DeviceBuffer::download(std::size_t, std::span<std::byte>) const { refuse_gpu(); }
std::unique_ptr<Backend> make_cuda_backend() { refuse_gpu(); }
std::size_t cuda::free_memory() { refuse_gpu(); }
cuda::Stream cuda::make_stream() { refuse_gpu(); }
cuda::Ferry::Ferry(std::size_t) { refuse_gpu(); }
void cuda::Ferry::upload(std::span<const std::byte>, void*) const { refuse_gpu(); }
void cuda::Ferry::download(const void*, std::span<std::byte>) const { refuse_gpu(); }
void cuda::Ferry::download(const void*, std::size_t, const Take&) const { refuse_gpu(); }
void cuda::pack_runs(std::span<std::uint32_t>, blocks::Word*, DeviceBuffer&, void*) { refuse_gpu(); }
void cuda::download(const void*, std::span<std::byte>, void*) { refuse_gpu(); }
std::unique_ptr<graph::Backend> graph::make_cuda_backend() { refuse_gpu(); }
void cuda::renumber(std::span<std::uint32_t>, const std::uint32_t*, void*, std::span<const std::uint32_t>) {
  refuse_gpu();
}
std::vector<std::uint32_t> terrain::count_on_gpu(const Image&, const Layout&, const Scale&,
                                                 const std::stop_token&) {
  refuse_gpu();
}

}  // namespace blobscope
