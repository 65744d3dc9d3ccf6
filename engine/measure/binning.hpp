#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/core/shared.hpp"
#include "engine/measure/histogram.hpp"

// The two passes that make a histogram. Both add up over the parts of an image.
namespace blobscope {

/// Of finite values. While there are none, `min` is above `max`.
template <class T>
struct Extremes {
  T min = std::numeric_limits<T>::max();
  T max = std::numeric_limits<T>::lowest();
  bool whole_numbers = true;

  BLOBSCOPE_SHARED void add(T value) {
    if constexpr (std::is_floating_point_v<T>) {
      if (!std::isfinite(value)) return;
      whole_numbers = whole_numbers && value == std::floor(value);
    }
    min = std::min(min, value);
    max = std::max(max, value);
  }

  BLOBSCOPE_SHARED void add(const Extremes& other) {
    *this = {std::min(min, other.min), std::max(max, other.max), whole_numbers && other.whole_numbers};
  }
};

/// The same for any type.
struct ValueSpan {
  Value min = std::numeric_limits<Value>::infinity();
  Value max = -std::numeric_limits<Value>::infinity();
  bool whole_numbers = true;

  template <class Other>
  void add(const Other& other) {
    if (other.min > other.max) return;
    *this = {std::min<Value>(min, other.min), std::max<Value>(max, other.max),
             whole_numbers && other.whole_numbers};
  }
};

/// Finds the bin of a finite value within the histogram's span.
template <class T>
class BinFinder {
 public:
  explicit BinFinder(const Histogram& histogram)
      : min_(static_cast<T>(histogram.min)),
        width_(static_cast<double>(histogram.bin_width)),
        bins_(histogram.counts.size()) {}

  BLOBSCOPE_SHARED std::size_t operator()(T value) const {
    if constexpr (sizeof(T) <= 2) {
      return std::min(static_cast<std::size_t>(value - min_), bins_ - 1);
    } else {
      // Unsigned differences are exact, and halves cannot overflow.
      const double offset =
          std::is_integral_v<T>
              ? static_cast<double>(static_cast<std::uint64_t>(value) - static_cast<std::uint64_t>(min_)) /
                    width_
              : (static_cast<double>(value) / 2 - static_cast<double>(min_) / 2) / width_ * 2;
      return offset < static_cast<double>(bins_) ? static_cast<std::size_t>(offset) : bins_ - 1;
    }
  }

 private:
  T min_;
  double width_;
  std::size_t bins_;
};

ValueSpan span_of(const Image& grey);
/// A histogram with nothing counted yet.
Histogram bins_for(const ValueSpan& values);
void count_values(const Image& grey, Histogram& histogram);

}  // namespace blobscope
