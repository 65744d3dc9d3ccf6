#include "engine/io/formats/jpeg_decoder.hpp"

#include <jerror.h>

#include <array>
#include <format>

#include "engine/io/support/bytes.hpp"

namespace blobscope::io {
namespace {

/// Each scan of a progressive file passes over the whole picture, however short it is.
constexpr int most_scans = 500;

[[noreturn]] void throw_jpeg_error(j_common_ptr decoder) {
  std::array<char, JMSG_LENGTH_MAX> message{};
  decoder->err->format_message(decoder, message.data());
  throw Error(std::format("the JPEG data is truncated or corrupt: {}", message.data()));
}

}  // namespace

JpegDecoder::State::State() {
  jpeg.err = jpeg_std_error(&errors);
  errors.error_exit = throw_jpeg_error;
  // After a warning the library fills in grey, except for this slip of some scanners' encoders.
  errors.emit_message = [](j_common_ptr decoder, int level) {
    if (level < 0 && decoder->err->msg_code != JWRN_NOT_SEQUENTIAL) throw_jpeg_error(decoder);
  };
  jpeg_create_decompress(&jpeg);
  coefficients.watch(jpeg);
  progress.progress_monitor = [](j_common_ptr decoder) {
    if (reinterpret_cast<j_decompress_ptr>(decoder)->input_scan_number > most_scans) {
      throw Error(std::format("the JPEG data has more than {} scans", most_scans));
    }
  };
  jpeg.progress = &progress;
}

JpegDecoder::State::~State() { jpeg_destroy_decompress(&jpeg); }

JpegDecoder::JpegDecoder(std::string_view packed) {
  jpeg_mem_src(&state_.jpeg, reinterpret_cast<const unsigned char*>(packed.data()), packed.size());
  jpeg_save_markers(&state_.jpeg, JPEG_APP0 + 1, 0xffff);
  jpeg_read_header(&state_.jpeg, TRUE);
}

std::string_view JpegDecoder::exif() const {
  constexpr std::string_view start("Exif\0\0", 6);
  for (auto* marker = state_.jpeg.marker_list; marker; marker = marker->next) {
    const std::string_view contents(reinterpret_cast<const char*>(marker->data), marker->data_length);
    if (contents.starts_with(start)) return contents.substr(start.size());
  }
  return {};
}

void JpegDecoder::read_row(void* row) {
  jpeg_decompress_struct& jpeg = state_.jpeg;
  if (jpeg.output_scanline == 0) jpeg_start_decompress(&jpeg);
  const auto read = [&]<class Sample>(JDIMENSION (*read_rows)(j_decompress_ptr, Sample**, JDIMENSION)) {
    if (auto* samples = static_cast<Sample*>(row); read_rows(&jpeg, &samples, 1) != 1) throw_truncated();
  };
  if (jpeg.data_precision <= 8) return read(jpeg_read_scanlines);
  jpeg.data_precision <= 12 ? read(jpeg12_read_scanlines) : read(jpeg16_read_scanlines);
}

void JpegDecoder::finish() { jpeg_finish_decompress(&state_.jpeg); }

}  // namespace blobscope::io
