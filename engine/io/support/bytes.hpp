#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <span>
#include <string_view>

#include "engine/core/error.hpp"

namespace blobscope::io {

static_assert(std::endian::native == std::endian::little, "the formats swap big-endian data only");

[[noreturn]] inline void throw_truncated() { throw Error("the file is truncated: its data ends too soon"); }

[[noreturn]] inline void throw_too_many_pixels() {
  throw Error("the file is truncated, or its header is wrong: it claims more pixels than it can hold");
}

/// The number at this offset. Throws Error if it lies past the end.
template <class Number>
Number number_at(std::string_view bytes, std::size_t offset, bool big_endian = false) {
  if (offset > bytes.size() || bytes.size() - offset < sizeof(Number)) throw_truncated();
  std::array<char, sizeof(Number)> copy{};
  std::memcpy(copy.data(), &bytes[offset], copy.size());
  if (big_endian) std::ranges::reverse(copy);
  return std::bit_cast<Number>(copy);
}

/// Multiplies sizes that come from a header. Throws Error if one is not positive, or the product is absurd.
inline std::uint64_t product_of(std::initializer_list<std::int64_t> sizes) {
  std::int64_t product = 1;
  for (const std::int64_t size : sizes) {
    if (size < 1 || __builtin_mul_overflow(product, size, &product) || product > std::int64_t{1} << 56) {
      throw Error("the header gives an impossible size");
    }
  }
  return static_cast<std::uint64_t>(product);
}

inline std::span<const std::byte> bytes_of(std::string_view text) { return std::as_bytes(std::span(text)); }

}  // namespace blobscope::io
