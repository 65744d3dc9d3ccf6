#pragma once

#include <span>

#include "engine/core/host_array.hpp"
#include "engine/io/formats/tiff_page.hpp"

namespace blobscope::io {

/// Decodes strips or tiles of the current directory, with samples in the machine's byte order.
///
/// Deflate is not left to libtiff where that can be helped: if a chunk holds more than was asked for, as a
/// padded or a damaged one does, libtiff's libdeflate stops early, and it reports success for unset pixels.
class TiffChunkDecoder {
 public:
  /// A chunk's rows have `row_bytes`, and its pixels `samples`.
  TiffChunkDecoder(TiffFile& tiff, const TiffLayout& layout, std::size_t row_bytes, std::size_t samples);

  void decode(std::uint32_t chunk, std::span<std::byte> out);

 private:
  void inflate(std::uint32_t chunk, std::span<std::byte> out);

  TiffFile& tiff_;
  int bits_;
  std::size_t row_bytes_;
  std::size_t samples_;
  bool inflates_ = false;
  bool differenced_ = false;
  HostArray<std::byte> packed_;
};

bool is_tiff_deflate(int compression);

}  // namespace blobscope::io
