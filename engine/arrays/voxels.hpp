#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "engine/core/image_view.hpp"
#include "engine/core/shared.hpp"

// What both devices do with single voxels of an array.
namespace blobscope::arrays {

/// In the whole batch.
constexpr std::int64_t voxels_in(const ImageView& view) { return view.shape.voxels() * view.batch; }

/// The stride of an axis of length 1 means nothing.
constexpr bool is_dense(const ImageView& view) {
  const Strides dense = dense_strides(view.shape, view.channels);
  const Strides& own = view.strides;
  return (view.channels == 1 || own.channel == dense.channel) && (view.shape.x == 1 || own.x == dense.x) &&
         (view.shape.y == 1 || own.y == dense.y) && (view.shape.z == 1 || own.z == dense.z) &&
         (view.batch == 1 || own.batch == dense.batch);
}

/// The first channel of the voxel with this linear index, which counts on through the batch.
template <class T>
BLOBSCOPE_SHARED const T* voxel_at(const ImageView& view, std::int64_t index) {
  const T* data = static_cast<const T*>(view.data);
  if (is_dense(view)) return data + index * view.channels;
  const std::int64_t row = index / view.shape.x;
  const std::int64_t slice = row / view.shape.y;
  return data + index % view.shape.x * view.strides.x + row % view.shape.y * view.strides.y +
         slice % view.shape.z * view.strides.z + slice / view.shape.z * view.strides.batch;
}

/// What decides the rule of an array that was given none.
struct Survey {
  /// Besides 0 and NaN, there is more than one value.
  bool several_values = false;
  bool fractions = false;
};

/// Adds up to a Survey. It works on the values' bits, so that loops over floats vectorise too. It is
/// aligned so that a GPU hands it to the host in one write.
template <class T>
struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) Surveyor {
  using Bits = std::make_unsigned_t<
      std::conditional_t<std::is_integral_v<T>, T, std::conditional_t<sizeof(T) == 4, int, std::int64_t>>>;

  /// The bits that are set in any foreground value, and those that are clear in any.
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

  BLOBSCOPE_SHARED Survey survey() const { return {(set & clear) != 0, fractions != 0}; }
  /// Whether further values change nothing that matters.
  BLOBSCOPE_SHARED bool settled() const {
    return std::is_integral_v<T> ? survey().several_values : survey().fractions;
  }
};

}  // namespace blobscope::arrays
