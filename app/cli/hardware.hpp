#pragma once

#include <tbb/global_control.h>

#include <optional>

#include "engine/core/device.hpp"

namespace blobscope::cli {

/// Applies the hardware options while it lives, to reading and writing too.
class Hardware {
 public:
  /// Throws DeviceError if the GPU is asked for and cannot be used.
  Hardware(std::optional<Device> device, int threads);

 private:
  std::optional<tbb::global_control> thread_limit_;
};

}  // namespace blobscope::cli
