#include "engine/arrays/card.hpp"

#include <cuda.h>

#include "engine/core/device.hpp"
#include "engine/label/cuda/check.hpp"

namespace blobscope::arrays {
namespace {

template <class Function>
Function* driver_function(const char* name) {
  void* function = nullptr;
  cuda::check(cudaGetDriverEntryPointByVersion(name, &function, CUDART_VERSION, cudaEnableDefault), "start");
  return reinterpret_cast<Function*>(function);
}

/// The runtime cannot go back to having no context: it would make one on the first GPU, and take memory
/// there.
struct Driver {
  decltype(cuCtxGetCurrent)* get_context = driver_function<decltype(cuCtxGetCurrent)>("cuCtxGetCurrent");
  decltype(cuCtxSetCurrent)* set_context = driver_function<decltype(cuCtxSetCurrent)>("cuCtxSetCurrent");
};

}  // namespace

int card_count() {
  int count = 0;
  if (gpu_status().usable) cuda::check(cudaGetDeviceCount(&count), "start");
  return count;
}

std::shared_ptr<void> use_card(int card) {
  require_gpu();
  static const Driver driver;
  CUcontext previous = nullptr;
  driver.get_context(&previous);
  cuda::check(cudaSetDevice(card), "start");
  // Otherwise, allocating or freeing would spoil a CUDA graph that another thread is capturing.
  cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
  cudaThreadExchangeStreamCaptureMode(&mode);
  return {nullptr, [previous, mode](void*) mutable {
            cudaThreadExchangeStreamCaptureMode(&mode);
            driver.set_context(previous);
          }};
}

}  // namespace blobscope::arrays
