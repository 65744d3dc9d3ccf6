#include "engine/io/support/samples.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace blobscope::io {
namespace {

// Samples in a file's buffer need not be aligned, so they are copied rather than cast.
template <class T>
T load(const std::byte* samples, std::size_t index) {
  T value;
  std::memcpy(&value, samples + index * sizeof(T), sizeof(T));
  return value;
}

template <class T>
void store(std::byte* samples, std::size_t index, T value) {
  std::memcpy(samples + index * sizeof(T), &value, sizeof(T));
}

template <class T>
bool holds(double low, double high) {
  return low >= std::numeric_limits<T>::min() && high <= std::numeric_limits<T>::max();
}

template <class Stored, class T>
void scale_as(std::span<const std::byte> stored, Scaling scaling, std::byte* out) {
  const std::size_t count = stored.size() / sizeof(Stored);
  const auto apply = [from = stored.data(), count, out]<class Wide>(Wide slope, Wide intercept) {
    for (std::size_t index = 0; index < count; ++index) {
      store(out, index, static_cast<T>(static_cast<Wide>(load<Stored>(from, index)) * slope + intercept));
    }
  };
  if constexpr (std::is_integral_v<T>) {
    // The results fit T, so arithmetic that wraps around in T gives them exactly.
    using Wrapping = std::make_unsigned_t<std::common_type_t<T, int>>;
    apply(static_cast<Wrapping>(std::llround(scaling.slope)),
          static_cast<Wrapping>(std::llround(scaling.intercept)));
  } else {
    apply(scaling.slope, scaling.intercept);
  }
}

template <class T, class Swap>
void swap_each(std::span<std::byte> samples, Swap swap) {
  for (std::size_t index = 0; index < samples.size() / sizeof(T); ++index) {
    store<T>(samples.data(), index, swap(load<T>(samples.data(), index)));
  }
}

}  // namespace

VoxelType scaled_type(VoxelType stored, int bits, std::span<const Scaling> scalings) {
  if (std::ranges::all_of(scalings, [](Scaling scaling) { return scaling == Scaling{}; })) return stored;
  if (is_float(stored)) return stored;
  const bool is_signed = visit_voxel_type(stored, [](auto zero) { return std::is_signed_v<decltype(zero)>; });
  const double first = is_signed ? -std::ldexp(1, bits - 1) : 0;
  const double last = first + std::ldexp(1, bits) - 1;
  double low = 0;
  double high = 0;
  double finest = std::numeric_limits<double>::max();
  bool whole = true;
  for (const auto [slope, intercept] : scalings) {
    low = std::min({low, first * slope + intercept, last * slope + intercept});
    high = std::max({high, first * slope + intercept, last * slope + intercept});
    finest = std::min(finest, std::abs(slope));
    whole = whole && slope == std::trunc(slope) && intercept == std::trunc(intercept);
  }
  if (whole && holds<std::int16_t>(low, high)) return VoxelType::i16;
  if (whole && holds<std::int32_t>(low, high)) return VoxelType::i32;
  const double largest = std::max(-low, high);
  const bool fits_float = !whole && largest / finest <= 0x1p22 && largest < 1e38 && finest > 1e-37;
  return fits_float ? VoxelType::f32 : VoxelType::f64;
}

void scale(std::span<const std::byte> stored, VoxelType stored_type, Scaling scaling, VoxelType type,
           std::byte* out) {
  if (type == stored_type && scaling == Scaling{}) {
    std::ranges::copy(stored, out);
    return;
  }
  visit_voxel_type(stored_type, [&]<class Stored>(Stored) {
    if (type == VoxelType::i16) return scale_as<Stored, std::int16_t>(stored, scaling, out);
    if (type == VoxelType::i32) return scale_as<Stored, std::int32_t>(stored, scaling, out);
    if (type == VoxelType::f32) return scale_as<Stored, float>(stored, scaling, out);
    scale_as<Stored, double>(stored, scaling, out);
  });
}

void swap_bytes(std::span<std::byte> samples, std::size_t sample_bytes) {
  if (sample_bytes == 2) swap_each<std::uint16_t>(samples, [](auto v) { return __builtin_bswap16(v); });
  if (sample_bytes == 4) swap_each<std::uint32_t>(samples, [](auto v) { return __builtin_bswap32(v); });
  if (sample_bytes == 8) swap_each<std::uint64_t>(samples, [](auto v) { return __builtin_bswap64(v); });
}

void widen_halves(std::span<const std::byte> halves, std::byte* out) {
  for (std::size_t index = 0; index < halves.size() / 2; ++index) {
    store(out, index, static_cast<float>(load<_Float16>(halves.data(), index)));
  }
}

void unpack_bits(const std::byte* packed, int bits, std::size_t count, std::size_t out_bytes,
                 std::byte* out) {
  std::uint64_t window = 0;
  int held = 0;
  for (std::size_t index = 0; index < count; ++index) {
    for (; held < bits; held += 8) window = window << 8 | std::to_integer<std::uint64_t>(*packed++);
    held -= bits;
    const auto value = static_cast<std::uint32_t>(window >> held & ((std::uint64_t{1} << bits) - 1));
    if (out_bytes == 1) store(out, index, static_cast<std::uint8_t>(value));
    if (out_bytes == 2) store(out, index, static_cast<std::uint16_t>(value));
  }
}

void copy_strided(const std::byte* from, std::ptrdiff_t from_step, std::byte* to, std::ptrdiff_t to_step,
                  std::size_t item_bytes, std::size_t count) {
  // With a constant size, each copy becomes a plain load and store.
  const auto copy = [=](auto size) {
    for (std::ptrdiff_t index = 0; index < static_cast<std::ptrdiff_t>(count); ++index) {
      std::memcpy(to + index * to_step, from + index * from_step, size);
    }
  };
  if (from_step == to_step && to_step == static_cast<std::ptrdiff_t>(item_bytes)) {
    std::memcpy(to, from, item_bytes * count);
    return;
  }
  if (item_bytes == 1) return copy(std::integral_constant<std::size_t, 1>{});
  if (item_bytes == 2) return copy(std::integral_constant<std::size_t, 2>{});
  if (item_bytes == 3) return copy(std::integral_constant<std::size_t, 3>{});
  if (item_bytes == 4) return copy(std::integral_constant<std::size_t, 4>{});
  copy(item_bytes);
}

}  // namespace blobscope::io
