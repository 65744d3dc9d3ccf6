#pragma once

#include <isa-l/igzip_lib.h>

#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/core/host_array.hpp"
#include "engine/io/support/input_file.hpp"

namespace blobscope::io {

/// How far back deflate can copy from.
inline constexpr std::size_t deflate_window = ISAL_DEF_HIST_SIZE;

/// ISA-L's inflater, on bare deflate data in a file. Positions count from the file's start.
class Inflater {
 public:
  explicit Inflater(const InputFile& file) : file_(&file) {}

  /// Starts at the block at this bit, as if `window` had been the output so far.
  void start(std::uint64_t bit, std::span<const std::byte> window = {});
  /// Fills `out`, or stops at the data's end or at the file's byte `limit`, and returns the count. Throws
  /// Error if the data is corrupt.
  std::size_t inflate(std::span<std::byte> out, std::uint64_t limit);

  bool finished() const { return state_.block_state == ISAL_BLOCK_FINISH; }
  /// Whether it has stopped in front of a block.
  bool awaits_block() const {
    return state_.block_state == ISAL_BLOCK_NEW_HDR || state_.block_state == ISAL_BLOCK_HDR;
  }
  /// The first bit that has not been decoded.
  std::uint64_t bit() const;
  /// All that it remembers of its output: the window, and what it has yet to hand out.
  std::span<std::byte> memory();

 private:
  const InputFile* file_;
  /// The byte after those in `input_`.
  std::uint64_t offset_ = 0;
  HostArray<std::uint8_t> input_{std::size_t{1} << 17};
  inflate_state state_{};
};

}  // namespace blobscope::io
