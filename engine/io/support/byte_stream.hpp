#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

namespace blobscope::io {

/// Deflate cannot shrink data further than this, which bounds what a compressed file can hold.
inline constexpr std::uint64_t deflate_best_ratio = 1032;

/// Bytes that are read once, from front to back.
class ByteStream {
 public:
  virtual ~ByteStream() = default;

  /// Fills `out`, or as much of it as there is data for. Returns the count.
  virtual std::size_t read_some(std::span<std::byte> out) = 0;
  /// The most that can still come. It is known at once, so that a header's claims can be checked.
  virtual std::uint64_t most_left() const = 0;
  /// The memory that it takes, if that grows with the file.
  virtual std::size_t held_bytes() const { return 0; }
  virtual void skip(std::uint64_t count);
  /// Lets it take up to this much more memory, to work on several threads.
  virtual void allow_memory(std::size_t /*bytes*/) {}
  /// Checks what can only be checked at the end, such as a checksum.
  virtual void finish() {}

  /// Throws Error if the data ends before `out` is full.
  void read(std::span<std::byte> out);
};

enum class Packing { none, gzip, zlib, bare_deflate };

inline bool starts_as_gzip(std::string_view head) { return head.starts_with("\x1f\x8b"); }

/// The unpacked bytes of a file, from this offset in it.
std::unique_ptr<ByteStream> open_stream(const std::filesystem::path& path, std::uint64_t offset,
                                        Packing packing);

}  // namespace blobscope::io
