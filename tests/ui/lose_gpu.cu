#include "tests/ui/lose_gpu.hpp"

namespace blobscope::ui {
namespace {

__global__ void trap() { __trap(); }

}  // namespace

bool lose_gpu() {
  trap<<<1, 1>>>();
  return cudaDeviceSynchronize() != cudaSuccess;
}

}  // namespace blobscope::ui
