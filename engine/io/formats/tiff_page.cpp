#include "engine/io/formats/tiff_page.hpp"

#include <algorithm>
#include <format>

#include "engine/core/host_array.hpp"
#include "engine/io/formats/tiff_chunk.hpp"
#include "engine/io/support/byte_stream.hpp"
#include "engine/io/support/bytes.hpp"
#include "engine/io/support/samples.hpp"

namespace blobscope::io {
namespace {

/// The strips or tiles of the current directory. A strip is a tile as wide as the page.
struct Chunks {
  Chunks(const TiffFile& tiff, const TiffLayout& layout)
      : tiled(TIFFIsTiled(tiff.get()) != 0),
        planar(layout.samples > 1 &&
               tiff.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE),
        width(tiled ? tiff.field<std::uint32_t>(TIFFTAG_TILEWIDTH) : layout.width),
        height(tiled
                   ? tiff.field<std::uint32_t>(TIFFTAG_TILELENGTH)
                   : std::min<std::int64_t>(tiff.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), layout.height)),
        samples(planar ? 1 : layout.samples),
        row_bytes(static_cast<std::int64_t>(product_of({width, samples, layout.bits}) + 7) / 8),
        page_height(layout.height) {
    product_of({row_bytes, height});
    across = (layout.width + width - 1) / width;
    per_plane = static_cast<std::int64_t>(product_of({across, (layout.height + height - 1) / height}));
  }

  std::int64_t top(std::int64_t chunk) const { return chunk % per_plane / across * height; }
  std::int64_t rows(std::int64_t chunk) const { return std::min(height, page_height - top(chunk)); }
  std::int64_t bytes(std::int64_t chunk) const { return (tiled ? height : rows(chunk)) * row_bytes; }

  bool tiled;
  bool planar;
  std::int64_t width;
  std::int64_t height;
  std::int64_t samples;
  std::int64_t row_bytes;
  std::int64_t page_height;
  std::int64_t across = 0;
  std::int64_t per_plane = 0;
};

/// How far a compression can shrink data at the very most.
std::uint64_t best_ratio(int compression) {
  if (compression == COMPRESSION_NONE) return 1;
  if (compression == COMPRESSION_PACKBITS) return 64;
  if (is_tiff_deflate(compression)) return deflate_best_ratio;
  return compression == COMPRESSION_LZW || compression == COMPRESSION_JPEG ? 4096 : 1 << 17;
}

int colours_of(const TiffFile& tiff, int samples) {
  std::uint16_t count = 0;
  const std::uint16_t* kinds = nullptr;
  TIFFGetField(tiff.get(), TIFFTAG_EXTRASAMPLES, &count, &kinds);
  const auto unspecified = std::count(kinds, kinds + count, EXTRASAMPLE_UNSPECIFIED);
  return std::max(samples - count + static_cast<int>(unspecified), 1);
}

}  // namespace

VoxelType TiffLayout::type() const {
  using enum VoxelType;
  if (sample_format == SAMPLEFORMAT_IEEEFP && (bits == 16 || bits == 32 || bits == 64)) {
    return bits == 64 ? f64 : f32;
  }
  if (sample_format == SAMPLEFORMAT_INT && (bits == 8 || bits == 16 || bits == 32 || bits == 64)) {
    return bits == 8 ? i8 : bits == 16 ? i16 : bits == 32 ? i32 : i64;
  }
  const bool is_unsigned = sample_format == SAMPLEFORMAT_UINT || sample_format == SAMPLEFORMAT_VOID;
  if (is_unsigned && (bits <= 16 || bits == 32 || bits == 64)) {
    return bits <= 8 ? u8 : bits <= 16 ? u16 : bits == 32 ? u32 : u64;
  }
  throw Error(std::format("{}-bit samples of TIFF sample format {} cannot be read", bits, sample_format));
}

std::int64_t TiffLayout::plane_bytes() const {
  return static_cast<std::int64_t>(product_of({width, height, samples, bits}) / 8);
}

TiffPage page_of(const TiffFile& tiff) {
  const int samples = tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
  const TiffLayout layout{tiff.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
                          tiff.field<std::uint32_t>(TIFFTAG_IMAGELENGTH),
                          samples,
                          colours_of(tiff, samples),
                          tiff.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE),
                          tiff.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT),
                          tiff.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK)};
  const int compression = tiff.field<std::uint16_t>(TIFFTAG_COMPRESSION);
  if (TIFFIsCODECConfigured(static_cast<std::uint16_t>(compression)) == 0) {
    throw Error(std::format("TIFF compression {} cannot be read", compression));
  }
  if (layout.photometric == PHOTOMETRIC_YCBCR && compression != COMPRESSION_JPEG) {
    throw Error("a YCbCr TIFF can be read only with JPEG compression");
  }
  if (tiff.field<std::uint32_t>(TIFFTAG_IMAGEDEPTH) > 1) throw Error("a TIFF with 3D tiles cannot be read");

  const Chunks chunks(tiff, layout);
  const std::uint64_t start = TIFFGetStrileOffset(tiff.get(), 0);
  bool plain = compression == COMPRESSION_NONE && !chunks.tiled && !chunks.planar && layout.bits % 8 == 0 &&
               tiff.field<std::uint16_t>(TIFFTAG_FILLORDER) == FILLORDER_MSB2LSB;
  std::uint64_t next = start;
  for (std::int64_t chunk = 0; chunk < chunks.per_plane * (chunks.planar ? samples : 1); ++chunk) {
    const auto offset = TIFFGetStrileOffset(tiff.get(), static_cast<std::uint32_t>(chunk));
    const auto size = TIFFGetStrileByteCount(tiff.get(), static_cast<std::uint32_t>(chunk));
    const auto unpacked = static_cast<std::uint64_t>(chunks.bytes(chunk));
    if (offset == 0 || offset > tiff.size() || size > tiff.size() - offset ||
        size * best_ratio(compression) < unpacked) {
      throw_too_many_pixels();
    }
    plain = plain && offset == next;
    next += unpacked;
  }
  return {TIFFCurrentDirOffset(tiff.get()), layout, plain ? start : 0, TIFFIsBigEndian(tiff.get()) != 0,
          chunks.bytes(0)};
}

void decode_page(TiffFile& tiff, const TiffLayout& layout, SampleRange samples, Band band, std::int64_t part,
                 std::int64_t parts, std::span<std::byte> out) {
  const Chunks chunks(tiff, layout);
  const auto sample_bytes = static_cast<std::int64_t>(size_of(layout.type()));
  const std::int64_t pixel_bytes = sample_bytes * samples.count;
  const bool narrow = layout.bits != 8 * sample_bytes;
  TiffChunkDecoder decoder(tiff, layout, chunks.row_bytes, chunks.samples);
  const auto decode = [&](std::int64_t chunk, std::byte* to) {
    decoder.decode(static_cast<std::uint32_t>(chunk), {to, static_cast<std::size_t>(chunks.bytes(chunk))});
  };

  HostArray<std::byte> stored;
  HostArray<std::byte> widened;
  const auto place_row = [&](const std::byte* row, std::byte* to, std::int64_t pixels) {
    if (narrow) {
      const auto count = static_cast<std::size_t>(pixels * chunks.samples);
      widened.reset(count * size_of(layout.type()));
      is_float(layout.type()) ? widen_halves({row, 2 * count}, widened.data())
                              : unpack_bits(row, layout.bits, count, size_of(layout.type()), widened.data());
      row = widened.data();
    }
    copy_strided(row + (chunks.planar ? 0 : samples.first * sample_bytes), chunks.samples * sample_bytes, to,
                 pixel_bytes, static_cast<std::size_t>(chunks.planar ? sample_bytes : pixel_bytes),
                 static_cast<std::size_t>(pixels));
  };

  const std::int64_t first = band.first / chunks.height * chunks.across;
  const std::int64_t count = (band.end + chunks.height - 1) / chunks.height * chunks.across - first;
  for (auto chunk = first + count * part / parts; chunk < first + count * (part + 1) / parts; ++chunk) {
    const std::int64_t left = chunk % chunks.across * chunks.width;
    const std::int64_t top = std::max(chunks.top(chunk), band.first);
    const std::int64_t rows = std::min(chunks.top(chunk) + chunks.rows(chunk), band.end) - top;
    std::byte* corner = out.data() + ((top - band.first) * layout.width + left) * pixel_bytes;
    if (!chunks.tiled && !chunks.planar && !narrow && samples.count == layout.samples &&
        rows == chunks.rows(chunk)) {
      decode(chunk, corner);
      continue;
    }
    stored.reset(static_cast<std::size_t>(chunks.bytes(chunk)));
    for (int plane = 0; plane < (chunks.planar ? samples.count : 1); ++plane) {
      decode(chunk + (chunks.planar ? (samples.first + plane) * chunks.per_plane : 0), stored.data());
      for (std::int64_t y = 0; y < rows; ++y) {
        place_row(stored.data() + (top - chunks.top(chunk) + y) * chunks.row_bytes,
                  corner + y * layout.width * pixel_bytes + plane * sample_bytes,
                  std::min(chunks.width, layout.width - left));
      }
    }
  }
}

}  // namespace blobscope::io
