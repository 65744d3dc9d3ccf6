#include "engine/measure/intensity.hpp"

#include <cmath>
#include <limits>

#include "engine/core/luminance.hpp"
#include "engine/measure/label_scan.hpp"

namespace blobscope {
namespace {

constexpr double none = std::numeric_limits<double>::quiet_NaN();

/// Its mean is still the sum.
struct IntensitySum : Intensity {
  IntensitySum() : Intensity{0, none, none, none, 0} {}

  void add(const Intensity& later, std::uint64_t voxels) {
    mean += later.mean;
    count += voxels;
    // Negated, so that the first value replaces NaN.
    if (!(later.min >= min)) min = later.min;
    if (!(later.max <= max)) max = later.max;
    if (!(std::abs(later.peak) <= std::abs(peak))) {
      peak = later.peak;
      peak_voxel = later.peak_voxel;
    }
  }

  void add(const IntensitySum& later) {
    if (later.count > 0) add(later, later.count);
  }

  std::uint64_t count = 0;
};

}  // namespace

std::vector<Intensity> measure_intensity(const Result& result, const Image& image, const Progress& progress) {
  const Shape shape = image.shape();
  const std::vector<IntensitySum> sums = visit_voxel_type(image.type(), [&]<class T>(T) {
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
              found.add({value, value, value, value, static_cast<std::uint64_t>(voxel)}, 1);
          }
          sum = found;
        });
  });
  std::vector<Intensity> rows(sums.begin(), sums.end());
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const std::uint64_t count = sums[index].count;
    rows[index].mean = count > 0 ? rows[index].mean / static_cast<double>(count) : none;
    if (count == 0) rows[index].peak_voxel = (*result.table)[index].first_voxel;
  }
  return rows;
}

Value class_of(const Component& component, const Image& grey) {
  return visit_voxel_type(
      grey.type(), [&]<class T>(T) { return static_cast<Value>(grey.values<T>()[component.first_voxel]); });
}

}  // namespace blobscope
