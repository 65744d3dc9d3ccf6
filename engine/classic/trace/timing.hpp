#pragma once

#include <stop_token>

#include "engine/classic/trace/method.hpp"
#include "engine/core/device.hpp"

namespace blobscope::classic {

struct Timing {
  Method method;
  Device device;
  Connectivity connectivity;
  std::uint32_t components;
  double milliseconds;
};

/// The median of a few runs with nothing recorded, from a mask on the device to canonical labels there. The
/// two sequential methods take only the CPU.
Timing time_method(Method method, Device device, const Grid& grid, Connectivity connectivity,
                   const std::stop_token& stop = {});

}  // namespace blobscope::classic
