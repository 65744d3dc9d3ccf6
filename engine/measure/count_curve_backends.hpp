#pragma once

#include <stop_token>
#include <vector>

#include "engine/measure/count_curve.hpp"
#include "engine/measure/terrain.hpp"

namespace blobscope::terrain {

inline bool limits_size(const CurveOptions& options) { return options.min_size > 1 || options.max_size; }

inline bool is_counted(std::uint64_t size, const CurveOptions& options) {
  return size > 0 && size >= options.min_size.value_or(0) && size <= options.max_size.value_or(size);
}

/// The number of components at each level above 0.
std::vector<std::uint32_t> count_on_cpu(const Image& grey, const Layout& layout, const Scale& scale,
                                        const CurveOptions& options, const std::stop_token& stop);
/// The same, for components of any size. Throws DeviceError.
std::vector<std::uint32_t> count_on_gpu(const Image& grey, const Layout& layout, const Scale& scale,
                                        const std::stop_token& stop);

}  // namespace blobscope::terrain
