#pragma once

#include <cuda_runtime_api.h>

#include <string>

#include "engine/core/device_buffer.hpp"

namespace blobscope::cuda {

/// Throws DeviceError if a CUDA call failed. `action` completes "the GPU failed to ...".
inline void check(cudaError_t status, const char* action) {
  if (status == cudaSuccess) return;
  // A failure that the device survives must not be blamed on a later call.
  cudaGetLastError();
  const std::string message = std::string("the GPU failed to ") + action + ": " + cudaGetErrorString(status);
  if (status == cudaErrorMemoryAllocation) throw DeviceFull(message);
  throw DeviceError(message);
}

}  // namespace blobscope::cuda
