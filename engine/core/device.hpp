#pragma once

#include <string>

#include "engine/core/error.hpp"

namespace blobscope {

enum class Device { cpu, cuda };

constexpr const char* name_of(Device device) { return device == Device::cuda ? "cuda" : "cpu"; }

struct GpuStatus {
  bool usable = false;
  /// The card's name, or else why there is none to use.
  std::string description;
  /// If so, users expect the GPU to be used, and should hear why it is not.
  bool has_driver = true;
};

/// The first call starts the driver, which can take a second.
const GpuStatus& gpu_status();

[[noreturn]] inline void refuse_gpu() { throw DeviceError("no usable GPU: " + gpu_status().description); }

inline void require_gpu() {
  if (!gpu_status().usable) refuse_gpu();
}

}  // namespace blobscope
