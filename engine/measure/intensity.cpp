#include "engine/measure/intensity.hpp"

#include <algorithm>
#include <cmath>
#include <type_traits>

#include "engine/core/luminance.hpp"
#include "engine/measure/label_scan.hpp"

namespace blobscope {
namespace {

void add_later(IntensitySum& sum, const Intensity& later, std::uint64_t voxels) {
  sum.mean += later.mean;
  sum.count += voxels;
  // Negated, so that the first value replaces NaN.
  if (!(later.min >= sum.min)) sum.min = later.min;
  if (!(later.max <= sum.max)) sum.max = later.max;
  if (!(std::abs(later.peak) <= std::abs(sum.peak))) {
    sum.peak = later.peak;
    sum.peak_voxel = later.peak_voxel;
  }
}

/// Its first loop has no branch, so that it vectorises for small whole numbers.
template <class ValueAt>
void add_run(IntensitySum& sum, std::int64_t begin, std::int64_t end, const ValueAt& value_at) {
  using Number = decltype(value_at(begin));
  using Total = std::conditional_t<sizeof(Number) <= 2, std::int64_t, double>;
  while (begin < end && std::isnan(value_at(begin))) ++begin;
  if (begin == end) return;
  Number low = value_at(begin);
  Number high = low;
  Total total = 0;
  std::uint64_t count = 0;
  for (std::int64_t voxel = begin; voxel < end; ++voxel) {
    const Number value = value_at(voxel);
    const bool counts = std::is_integral_v<Number> || !std::isnan(value);
    total += counts ? static_cast<Total>(value) : 0;
    count += counts ? 1 : 0;
    low = std::min(low, value);
    high = std::max(high, value);
  }
  Intensity run{static_cast<double>(total), static_cast<double>(low), static_cast<double>(high), sum.peak,
                sum.peak_voxel};
  const double magnitude = std::max(std::abs(run.min), std::abs(run.max));
  for (std::int64_t voxel = begin; !(magnitude <= std::abs(run.peak)); ++voxel) {
    run.peak = static_cast<double>(value_at(voxel));
    run.peak_voxel = voxel;
  }
  add_later(sum, run, count);
}

}  // namespace

void IntensitySum::add(const IntensitySum& part) {
  if (part.count == 0) return;
  if (part.peak_voxel < peak_voxel && std::abs(part.peak) == std::abs(peak)) peak = none;
  add_later(*this, part, part.count);
}

std::vector<IntensitySum> sum_intensity(const Result& result, const Image& image, const Progress& progress) {
  const Shape shape = image.shape();
  return visit_voxel_type(image.type(), [&]<class T>(T) {
    const T* values = image.values<T>().data();
    const int channels = image.channels();
    return sum_by_label<IntensitySum>(
        result, progress, [&](IntensitySum& sum, const LabelRow& row, std::int64_t begin, std::int64_t end) {
          const std::int64_t start = (row.z * shape.y + row.y) * shape.x;
          if (channels == 1)
            return add_run(sum, start + begin, start + end,
                           [=](std::int64_t voxel) { return values[voxel]; });
          add_run(sum, start + begin, start + end, [=](std::int64_t voxel) {
            const T* first = values + voxel * channels;
            return channels >= 3 ? luminance(first[0], first[1], first[2]) : static_cast<double>(*first);
          });
        });
  });
}

std::vector<Intensity> intensities_of(std::span<const IntensitySum> sums, const ComponentTable& table) {
  std::vector<Intensity> rows(sums.begin(), sums.end());
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const std::uint64_t count = sums[index].count;
    rows[index].mean = count > 0 ? rows[index].mean / static_cast<double>(count) : IntensitySum::none;
    if (count == 0) rows[index].peak_voxel = table[index].first_voxel;
  }
  return rows;
}

std::vector<Intensity> measure_intensity(const Result& result, const Image& image, const Progress& progress) {
  return intensities_of(sum_intensity(result, image, progress), *result.table);
}

Value class_of(const Component& component, const Image& grey) {
  return visit_voxel_type(
      grey.type(), [&]<class T>(T) { return static_cast<Value>(grey.values<T>()[component.first_voxel]); });
}

}  // namespace blobscope
