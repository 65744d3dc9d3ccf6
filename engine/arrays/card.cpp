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

const Driver& driver() {
  static const Driver functions;
  return functions;
}

int exchange_capture_mode(int mode) {
  auto exchanged = static_cast<cudaStreamCaptureMode>(mode);
  cudaThreadExchangeStreamCaptureMode(&exchanged);
  return exchanged;
}

}  // namespace

int card_count() {
  int count = 0;
  if (gpu_status().usable) cuda::check(cudaGetDeviceCount(&count), "start");
  return count;
}

OnCard::OnCard(int card) {
  if (!gpu_status().usable) throw DeviceError("no usable GPU: " + gpu_status().description);
  CUcontext context = nullptr;
  driver().get_context(&context);
  previous_context_ = context;
  cuda::check(cudaSetDevice(card), "start");
  // Otherwise, allocating or freeing would spoil a CUDA graph that another thread is capturing.
  previous_capture_mode_ = exchange_capture_mode(cudaStreamCaptureModeRelaxed);
}

OnCard::~OnCard() {
  exchange_capture_mode(previous_capture_mode_);
  driver().set_context(static_cast<CUcontext>(previous_context_));
}

}  // namespace blobscope::arrays
