#pragma once

#include <span>
#include <vector>

#include "engine/core/device.hpp"
#include "engine/core/device_buffer.hpp"

namespace blobscope::testing {

/// A copy of some values in the memory of a device.
template <class T>
class DeviceArray {
 public:
  template <class Values>
  DeviceArray(Device device, const Values& values) : on_host_(values.begin(), values.end()) {
    if (device == Device::cuda && !values.empty()) on_gpu_.upload(std::as_bytes(std::span(on_host_)));
  }

  /// Null if there are no values.
  T* data() { return on_gpu_.capacity() > 0 ? on_gpu_.data<T>() : on_host_.data(); }

  const std::vector<T>& read() {
    if (on_gpu_.capacity() > 0) on_gpu_.download(0, std::as_writable_bytes(std::span(on_host_)));
    return on_host_;
  }

 private:
  std::vector<T> on_host_;
  DeviceBuffer on_gpu_;
};

}  // namespace blobscope::testing
