#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "engine/core/image_view.hpp"
#include "engine/core/shared.hpp"

namespace blobscope {

/// What one quick pass tells of an image's values, on either device. Those of its parts add up.
struct ValueSurvey {
  /// The bits that are set in any foreground value, and those that are clear in any.
  std::uint64_t set = 0;
  std::uint64_t clear = 0;
  bool fractions = false;

  /// Besides 0 and NaN, there is at most one value.
  bool is_mask() const { return (set & clear) == 0; }
  void add(const ValueSurvey& part) {
    *this = {set | part.set, clear | part.clear, fractions || part.fractions};
  }
};

/// Adds up to a ValueSurvey. It works on the values' bits, so that loops over floats vectorise too. It is
/// aligned so that a GPU hands it to the host in one write.
template <class T>
struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) Surveyor {
  using Bits = std::make_unsigned_t<
      std::conditional_t<std::is_integral_v<T>, T, std::conditional_t<sizeof(T) == 4, int, std::int64_t>>>;

  Bits set = 0;
  Bits clear = 0;
  Bits fractions = 0;

  BLOBSCOPE_SHARED void add(T value) {
    const auto bits = __builtin_bit_cast(Bits, value);
    bool foreground = value != 0;
    if constexpr (std::is_floating_point_v<T>) {
      foreground &= value == value;  // NOLINT(misc-redundant-expression)
      // From here on all values are whole, so adding it rounds.
      constexpr T whole = 1 / std::numeric_limits<T>::epsilon();
      const T size = std::abs(value);
      fractions |= (size < whole) & (size + whole - whole != size);
    }
    const auto counted = static_cast<Bits>(-static_cast<Bits>(foreground));
    set |= bits & counted;
    clear |= ~bits & counted;
  }

  BLOBSCOPE_SHARED void add(const Surveyor& other) {
    set |= other.set;
    clear |= other.clear;
    fractions |= other.fractions;
  }

  BLOBSCOPE_SHARED ValueSurvey survey() const { return {set, clear, fractions != 0}; }
  /// Whether further values change nothing.
  BLOBSCOPE_SHARED bool settled() const {
    return (set & clear) != 0 && (std::is_integral_v<T> || fractions != 0);
  }
};

/// Of a dense image in host memory, with all its channels and its whole batch.
ValueSurvey survey_of(const ImageView& image);

}  // namespace blobscope
