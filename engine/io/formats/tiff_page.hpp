#pragma once

#include <compare>
#include <cstdint>
#include <span>

#include "engine/core/voxel_type.hpp"
#include "engine/io/formats/tiff_file.hpp"

namespace blobscope::io {

/// What the pages of one volume have in common.
struct TiffLayout {
  std::int64_t width = 0;
  std::int64_t height = 0;
  int samples = 1;
  /// The samples that are not alpha.
  int colours = 1;
  int bits = 8;
  int sample_format = SAMPLEFORMAT_UINT;
  int photometric = PHOTOMETRIC_MINISBLACK;

  bool is_rgb() const {
    return colours >= 3 && (photometric == PHOTOMETRIC_RGB || photometric == PHOTOMETRIC_YCBCR);
  }
  /// Throws Error if no voxel type holds the samples.
  VoxelType type() const;
  /// As stored, uncompressed.
  std::int64_t plane_bytes() const;

  auto operator<=>(const TiffLayout&) const = default;
};

struct TiffPage {
  /// The offset of its directory.
  std::uint64_t directory = 0;
  TiffLayout layout{};
  /// If the page is a plain array of a voxel type, its offset; otherwise 0.
  std::uint64_t plain_start = 0;
  bool big_endian = false;
  /// Of one strip or tile, decoded.
  std::int64_t chunk_bytes = 0;
};

/// The current directory. Throws Error if it claims more than the file holds.
TiffPage page_of(const TiffFile& tiff);

/// The samples to take from each pixel.
struct SampleRange {
  int first = 0;
  int count = 1;
};

/// Some of a page's rows.
struct Band {
  std::int64_t first = 0;
  std::int64_t end = 0;
};

/// Decodes one of `parts` equal shares of the current directory's strips or tiles that reach into the band.
/// `out` is the whole band.
void decode_page(TiffFile& tiff, const TiffLayout& layout, SampleRange samples, Band band, std::int64_t part,
                 std::int64_t parts, std::span<std::byte> out);

}  // namespace blobscope::io
