#include "engine/measure/histogram.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <span>

#include "engine/measure/binning.hpp"
#include "engine/measure/reduce.hpp"

namespace blobscope {

ValueSpan span_of(const Image& grey) {
  return visit_voxel_type(grey.type(), [&]<class T>(T) {
    const std::span<const T> values = grey.values<T>();
    const auto add = [&](ValueSpan& partial, std::size_t begin, std::size_t end) {
      Extremes<T> found;
      for (const T value : values.subspan(begin, end - begin)) found.add(value);
      partial.add(found);
    };
    return reduce_in_parallel(values.size(), ValueSpan{}, add,
                              [](ValueSpan& total, const ValueSpan& partial) { total.add(partial); });
  });
}

Histogram bins_for(const ValueSpan& values) {
  constexpr std::size_t most_bins = 65536;
  if (values.min > values.max) return {.counts = {0}};
  const Value span = values.max - values.min;
  Histogram histogram{.min = values.min,
                      .max = values.max,
                      .bin_width = span > 0 ? span / (most_bins - 1) : 1,
                      .counts = {},
                      .whole_numbers = values.whole_numbers};
  if (values.whole_numbers) histogram.bin_width = std::ceil(histogram.bin_width);
  histogram.counts.resize(static_cast<std::size_t>(span / histogram.bin_width) + 1);
  return histogram;
}

void count_values(const Image& grey, Histogram& histogram) {
  using Counts = std::vector<std::uint64_t>;
  const auto merge = [](Counts& total, const Counts& counts) {
    std::ranges::transform(total, counts, total.begin(), std::plus{});
  };
  visit_voxel_type(grey.type(), [&]<class T>(T) {
    const std::span<const T> values = grey.values<T>();
    const auto add = [&](Counts& counts, std::size_t begin, std::size_t end) {
      const BinFinder<T> bin_of(histogram);
      for (const T value : values.subspan(begin, end - begin)) {
        if (std::isfinite(value)) ++counts[bin_of(value)];
      }
    };
    merge(histogram.counts, reduce_in_parallel(values.size(), Counts(histogram.counts.size()), add, merge));
  });
}

Histogram histogram_of(const Image& grey) {
  Histogram histogram = bins_for(span_of(grey));
  count_values(grey, histogram);
  return histogram;
}

Value otsu_minimum(const Histogram& histogram, VoxelType type) {
  const std::vector<std::uint64_t>& counts = histogram.counts;
  Value total = 0;
  Value total_sum = 0;
  for (std::size_t bin = 0; bin < counts.size(); ++bin) {
    total += counts[bin];
    total_sum += static_cast<Value>(bin) * counts[bin];
  }
  std::size_t last_dropped = 0;
  Value best = 0;
  Value below = 0;
  Value below_sum = 0;
  for (std::size_t bin = 0; bin < counts.size(); ++bin) {
    below += counts[bin];
    below_sum += static_cast<Value>(bin) * counts[bin];
    if (below == 0 || below == total) continue;
    const Value gap = below_sum / below - (total_sum - below_sum) / (total - below);
    if (const Value variance = below * (total - below) * gap * gap; variance > best) {
      best = variance;
      last_dropped = bin;
    }
  }
  const Value minimum = histogram.min + static_cast<Value>(last_dropped + 1) * histogram.bin_width;
  if (!is_float(type)) return minimum;
  // Rounded up to the image's type, so that it never falls back on a value that was dropped.
  const auto round_up = [&]<class T>(T rounded) -> Value {
    const bool too_low = rounded < minimum || rounded <= histogram.min;
    return too_low ? std::nextafter(rounded, std::numeric_limits<T>::infinity()) : rounded;
  };
  return type == VoxelType::f32 ? round_up(static_cast<float>(minimum))
                                : round_up(static_cast<double>(minimum));
}

}  // namespace blobscope
