#include "engine/measure/count_curve.hpp"

#include "engine/measure/count_curve_backends.hpp"

namespace blobscope {
namespace {

using terrain::Layout;
using terrain::Scale;

std::vector<std::uint32_t> count_by_level(const Image& grey, const Scale& scale, const CurveOptions& options,
                                          const std::stop_token& stop) {
  const Layout layout(grey.shape(), options.connectivity);
  if (options.device != Device::cpu && !terrain::limits_size(options) &&
      (options.device || gpu_status().usable)) {
    try {
      return count_on_gpu(grey, layout, scale, stop);
    } catch (const DeviceError&) {
      if (options.device) throw;
    }
  }
  return count_on_cpu(grey, layout, scale, options, stop);
}

}  // namespace

bool has_count_curve(Shape shape) { return Layout::size_of(shape) <= 1 << 28; }

std::vector<std::uint32_t> count_curve(const Image& grey, const Histogram& histogram,
                                       const CurveOptions& options, const std::stop_token& stop) {
  if (!has_count_curve(grey.shape())) throw Error("the image is too large for a count curve");
  const Scale scale{static_cast<double>(histogram.min), static_cast<double>(histogram.bin_width),
                    histogram.counts.size(), options.below};
  std::vector<std::uint32_t> by_level = count_by_level(grey, scale, options, stop);
  // A bin on level 0 keeps the whole image.
  by_level[0] = terrain::is_counted(grey.shape().voxels(), options) ? 1 : 0;

  std::vector<std::uint32_t> curve(scale.bins);
  for (std::size_t bin = 0; bin < curve.size(); ++bin) curve[bin] = by_level[scale.level_of_bin(bin)];
  return curve;
}

}  // namespace blobscope
