#include "engine/measure/intensity.hpp"

#include <cmath>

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

}  // namespace

void IntensitySum::add(const IntensitySum& part) {
  if (part.count == 0) return;
  if (part.peak_voxel < peak_voxel && std::abs(part.peak) == std::abs(peak)) peak = none;
  add_later(*this, part, part.count);
}

std::vector<IntensitySum> sum_intensity(const Result& result, const Image& image, const Progress& progress) {
  const Shape shape = image.shape();
  return visit_voxel_type(image.type(), [&]<class T>(T) {
    const auto value_at = [values = image.values<T>().data(),
                           channels = image.channels()](std::int64_t voxel) {
      const T* first = values + voxel * channels;
      return channels >= 3 ? luminance(first[0], first[1], first[2]) : static_cast<double>(*first);
    };
    return sum_by_label<IntensitySum>(
        result, progress, [&](IntensitySum& sum, const LabelRow& row, std::int64_t begin, std::int64_t end) {
          const std::int64_t start = (row.z * shape.y + row.y) * shape.x;
          // A copy stays in registers.
          IntensitySum found = sum;
          for (std::int64_t voxel = start + begin; voxel < start + end; ++voxel) {
            const double value = value_at(voxel);
            if (!std::isnan(value))
              add_later(found, {value, value, value, value, static_cast<std::uint64_t>(voxel)}, 1);
          }
          sum = found;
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
