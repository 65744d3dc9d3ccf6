#include "engine/io/formats/tiff_chunk.hpp"

#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <array>

#include "engine/io/support/bytes.hpp"
#include "engine/io/support/samples.hpp"

namespace blobscope::io {
namespace {

/// What does not fit in `out` counts only for the checksum.
void inflate_zlib(std::span<std::byte> packed, std::span<std::byte> out) {
  thread_local HostArray<inflate_state> storage(1);
  inflate_state& state = storage[0];
  isal_inflate_init(&state);
  state.crc_flag = ISAL_ZLIB;
  std::array<std::byte, 4096> excess;
  constexpr std::size_t most = 1U << 30;
  while (state.block_state != ISAL_BLOCK_FINISH) {
    const auto in = packed.first(std::min(packed.size(), most));
    const auto room = out.empty() ? std::span<std::byte>(excess) : out.first(std::min(out.size(), most));
    state.next_in = reinterpret_cast<std::uint8_t*>(in.data());
    state.avail_in = static_cast<std::uint32_t>(in.size());
    state.next_out = reinterpret_cast<std::uint8_t*>(room.data());
    state.avail_out = static_cast<std::uint32_t>(room.size());
    if (isal_inflate(&state) != ISAL_DECOMP_OK) throw Error("the compressed data is corrupt");
    if (state.avail_in == in.size() && state.avail_out == room.size()) break;
    // At the end, it hands back what it had read ahead, even in an earlier call.
    packed = packed.subspan(in.size() - std::min<std::size_t>(state.avail_in, in.size()));
    if (!out.empty()) out = out.subspan(room.size() - state.avail_out);
  }
  if (state.block_state != ISAL_BLOCK_FINISH || !out.empty()) throw_truncated();
}

/// TIFF 6.0, section 14: each sample is stored less the one to its left.
template <class T>
void add_up_rows(std::span<std::byte> rows, std::size_t row_bytes, std::size_t samples) {
  for (std::size_t start = 0; start < rows.size(); start += row_bytes) {
    const std::span row(reinterpret_cast<T*>(&rows[start]), row_bytes / sizeof(T));
    for (std::size_t sample = 0; sample < samples; ++sample) {
      T sum = 0;
      for (std::size_t at = sample; at < row.size(); at += samples) row[at] = sum += row[at];
    }
  }
}

}  // namespace

bool is_tiff_deflate(int compression) {
  return compression == COMPRESSION_ADOBE_DEFLATE || compression == COMPRESSION_DEFLATE;
}

TiffChunkDecoder::TiffChunkDecoder(TiffFile& tiff, const TiffLayout& layout, std::size_t row_bytes,
                                   std::size_t samples)
    : tiff_(tiff), bits_(layout.bits), row_bytes_(row_bytes), samples_(samples) {
  if (layout.photometric == PHOTOMETRIC_YCBCR)
    TIFFSetField(tiff.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
  if (!is_tiff_deflate(tiff.field<std::uint16_t>(TIFFTAG_COMPRESSION))) return;
  const auto predictor = tiff.field<std::uint16_t>(TIFFTAG_PREDICTOR);
  differenced_ = predictor == PREDICTOR_HORIZONTAL && bits_ % 8 == 0;
  inflates_ = (predictor == PREDICTOR_NONE || differenced_) &&
              tiff.field<std::uint16_t>(TIFFTAG_FILLORDER) == FILLORDER_MSB2LSB;
  // zlib is slower, and fills what it is given.
  if (!inflates_) TIFFSetField(tiff.get(), TIFFTAG_DEFLATE_SUBCODEC, DEFLATE_SUBCODEC_ZLIB);
}

void TiffChunkDecoder::decode(std::uint32_t chunk, std::span<std::byte> out) {
  if (inflates_) return inflate(chunk, out);
  const auto read = TIFFIsTiled(tiff_.get()) != 0 ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
  tiff_.strictly([&] { return read(tiff_.get(), chunk, out.data(), std::ssize(out)) == std::ssize(out); });
}

void TiffChunkDecoder::inflate(std::uint32_t chunk, std::span<std::byte> out) {
  packed_.reset(TIFFGetStrileByteCount(tiff_.get(), chunk));
  const auto read = TIFFIsTiled(tiff_.get()) != 0 ? TIFFReadRawTile : TIFFReadRawStrip;
  tiff_.strictly(
      [&] { return read(tiff_.get(), chunk, packed_.data(), std::ssize(packed_)) == std::ssize(packed_); });
  inflate_zlib(packed_, out);
  if (TIFFIsBigEndian(tiff_.get()) != 0) swap_bytes(out, static_cast<std::size_t>(bits_ / 8));
  if (!differenced_) return;
  const auto add_up = bits_ == 8    ? add_up_rows<std::uint8_t>
                      : bits_ == 16 ? add_up_rows<std::uint16_t>
                      : bits_ == 32 ? add_up_rows<std::uint32_t>
                                    : add_up_rows<std::uint64_t>;
  add_up(out, row_bytes_, samples_);
}

}  // namespace blobscope::io
