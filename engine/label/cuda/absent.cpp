// Stands in for the GPU's code in a build without CUDA.

#include "engine/blocks/ferry.hpp"
#include "engine/core/device.hpp"
#include "engine/core/device_buffer.hpp"
#include "engine/core/error.hpp"
#include "engine/graph/backend.hpp"
#include "engine/label/backend.hpp"
#include "engine/label/cuda/download.hpp"
#include "engine/label/cuda/renumber.hpp"
#include "engine/measure/count_curve_gpu.hpp"

namespace blobscope {
namespace {

[[noreturn]] void refuse() { throw DeviceError("no usable GPU: " + gpu_status().description); }

}  // namespace

const GpuStatus& gpu_status() {
  static const GpuStatus status{false, "this build has no CUDA support"};
  return status;
}

void DeviceBuffer::Free::operator()(void*) const {}
void DeviceBuffer::reserve(std::size_t) { refuse(); }
void DeviceBuffer::upload(std::span<const std::byte>) { refuse(); }
void DeviceBuffer::download(std::size_t, std::span<std::byte>) const { refuse(); }
std::unique_ptr<Backend> make_cuda_backend() { refuse(); }
std::size_t cuda::free_memory() { refuse(); }
cuda::Stream cuda::make_stream() { refuse(); }
cuda::Ferry::Ferry(std::size_t) { refuse(); }
void cuda::Ferry::upload(std::span<const std::byte>, void*) const { refuse(); }
void cuda::Ferry::download(const void*, std::span<std::byte>) const { refuse(); }
void cuda::download(const void*, std::span<std::byte>, void*) { refuse(); }
std::unique_ptr<graph::Backend> graph::make_cuda_backend() { refuse(); }
void cuda::renumber(std::span<std::uint32_t>, const std::uint32_t*, void*, std::span<const std::uint32_t>) {
  refuse();
}
std::vector<std::uint32_t> terrain::count_on_gpu(const Image&, const Layout&, const Scale&,
                                                 const std::stop_token&) {
  refuse();
}

}  // namespace blobscope
