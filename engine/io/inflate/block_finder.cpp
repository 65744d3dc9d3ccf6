#include "engine/io/inflate/block_finder.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <cstring>
#include <memory>
#include <new>

namespace blobscope::io {
namespace {

constexpr std::size_t longest_header = 600;
constexpr std::size_t stretch = 4096;

/// At least 57 bits, from this one on.
std::uint64_t bits_at(const char* bytes, std::size_t bit) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, bytes + bit / 8, sizeof(bits));
  return bits >> (bit % 8);
}

/// The cheap checks of RFC 1951, section 3.2.7: the type, the counts, and a complete code for the code
/// lengths.
bool may_be_header(const char* bytes, std::size_t bit) {
  const std::uint64_t head = bits_at(bytes, bit);
  if ((head & 7) != 0b100 || (head >> 3 & 31) > 29 || (head >> 8 & 31) > 29) return false;
  std::uint64_t lengths = bits_at(bytes, bit + 17) & ((std::uint64_t{1} << 3 * (4 + (head >> 13 & 15))) - 1);
  unsigned used = 0;
  for (int index = 0; index < 19; ++index, lengths >>= 3) used += (128U >> (lengths & 7)) & 127;
  return used == 128;
}

/// zlib judges the rest: it refuses incomplete codes, and can stop after a header.
bool is_header(z_stream& zlib, const char* bytes, std::size_t bit) {
  constexpr int after_header = 256;
  inflateReset(&zlib);
  inflatePrime(&zlib, static_cast<int>(8 - bit % 8), static_cast<int>(bits_at(bytes, bit) & 0xff));
  Bytef unused = 0;
  zlib.next_in = reinterpret_cast<const Bytef*>(bytes + bit / 8 + 1);
  zlib.avail_in = longest_header - 1;
  zlib.next_out = &unused;
  zlib.avail_out = 1;
  return inflate(&zlib, Z_TREES) == Z_OK && (zlib.data_type & after_header) != 0;
}

}  // namespace

std::optional<std::uint64_t> find_block(const InputFile& file, std::uint64_t first, std::uint64_t end,
                                        const std::atomic<bool>& give_up) {
  z_stream zlib{};
  if (inflateInit2(&zlib, -MAX_WBITS) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_streamp)> owner(&zlib, inflateEnd);
  std::array<char, stretch + longest_header> bytes;
  for (; first + stretch <= end && first + bytes.size() <= file.size() && !give_up; first += stretch) {
    file.read(first, std::as_writable_bytes(std::span(bytes)));
    for (std::size_t bit = 0; bit < 8 * stretch; ++bit) {
      if (may_be_header(bytes.data(), bit) && is_header(zlib, bytes.data(), bit)) return 8 * first + bit;
    }
  }
  return std::nullopt;
}

}  // namespace blobscope::io
