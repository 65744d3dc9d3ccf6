#include <format>

#include "engine/core/device.hpp"
#include "engine/core/device_buffer.hpp"
#include "engine/label/cuda/check.hpp"
#include "engine/label/cuda/download.hpp"

namespace blobscope {
namespace {

GpuStatus probe_gpu() {
  int driver = 0;
  if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0)
    return {false, "no NVIDIA driver is installed", false};
  if (driver / 1000 < CUDART_VERSION / 1000) {
    return {false, std::format("the NVIDIA driver supports CUDA {}.{}, and CUDA {} is needed", driver / 1000,
                               driver % 1000 / 10, CUDART_VERSION / 1000)};
  }
  cudaDeviceProp card{};
  if (const cudaError_t status = cudaGetDeviceProperties(&card, 0); status != cudaSuccess) {
    return {false, cudaGetErrorString(status)};
  }
  const std::string name = card.name;
  if (card.major * 10 + card.minor < 75) return {false, name + " is older than Turing"};
  return {true, name};
}

}  // namespace

const GpuStatus& gpu_status() {
  static const GpuStatus status = probe_gpu();
  return status;
}

void DeviceBuffer::Free::operator()(void* memory) const { cudaFree(memory); }

void DeviceBuffer::reserve(std::size_t bytes) {
  if (bytes <= capacity()) return;
  memory_.reset();
  void* memory = nullptr;
  cuda::check(cudaMalloc(&memory, bytes), std::format("allocate {} MiB", bytes >> 20).c_str());
  memory_.reset(memory);
  capacity_ = bytes;
}

void DeviceBuffer::upload(std::span<const std::byte> bytes) {
  reserve(bytes.size());
  cuda::check(cudaMemcpy(data(), bytes.data(), bytes.size(), cudaMemcpyHostToDevice), "receive data");
  // A copy from pageable memory may return while its last part is still on the way.
  cuda::check(cudaStreamSynchronize(nullptr), "receive data");
}

void DeviceBuffer::download(std::size_t offset, std::span<std::byte> bytes) const {
  cuda::download(data<std::byte>() + offset, bytes);
}

void cuda::download(const void* from, std::span<std::byte> bytes, void* stream) {
  const auto on = static_cast<cudaStream_t>(stream);
  check(cudaMemcpyAsync(bytes.data(), from, bytes.size(), cudaMemcpyDeviceToHost, on), "return data");
  check(cudaStreamSynchronize(on), "return data");
}

}  // namespace blobscope
