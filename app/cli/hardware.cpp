#include "app/cli/hardware.hpp"

#include <algorithm>

#include "engine/core/error.hpp"

namespace blobscope::cli {

Hardware::Hardware(std::optional<Device> device, int threads) {
  if (threads > 0)
    thread_limit_.emplace(tbb::global_control::max_allowed_parallelism, std::min(threads, 1024));
  if (device == Device::cuda && !gpu_status().usable) {
    throw DeviceError("--device cuda: " + gpu_status().description);
  }
}

}  // namespace blobscope::cli
