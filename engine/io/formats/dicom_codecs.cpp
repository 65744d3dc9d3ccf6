// DICOM's compressions: JPEG through libjpeg-turbo, JPEG-LS through CharLS, JPEG 2000 through OpenJPEG, and
// RLE.

#include "engine/io/formats/dicom_codecs.hpp"

#include <charls/charls.h>
#include <openjpeg.h>

#include "engine/core/host_array.hpp"
#include "engine/io/formats/jpeg_decoder.hpp"
#include "engine/io/support/bytes.hpp"

namespace blobscope::io {
namespace {

[[noreturn]] void throw_corrupt(std::string_view codec, std::string_view cause = {}) {
  throw Error(
      std::format("the {} data is truncated or corrupt{}{}", codec, cause.empty() ? "" : ": ", trim(cause)));
}

void require_layout(const DicomLayout& layout, std::int64_t columns, std::int64_t rows, std::int64_t samples,
                    std::int64_t bits) {
  if (columns == layout.columns && rows == layout.rows && samples == layout.samples &&
      bits <= 8 * static_cast<std::int64_t>(layout.sample_bytes())) {
    return;
  }
  throw Error(std::format("the compressed frame is {}x{}x{} with {} bits, and the header says otherwise",
                          columns, rows, samples, bits));
}

/// Stores decoded samples in the header's width, every `step` samples from index `first` on.
template <class Sample>
void store_samples(std::span<const Sample> samples, const DicomLayout& layout, std::size_t first,
                   std::size_t step, std::span<std::byte> out) {
  const auto store = [&]<class T>(T) {
    T* to = reinterpret_cast<T*>(out.data()) + first;
    for (std::size_t index = 0; index < samples.size(); ++index)
      to[index * step] = static_cast<T>(samples[index]);
  };
  if (layout.sample_bytes() == 1) return store(std::uint8_t{});
  if (layout.sample_bytes() == 2) return store(std::uint16_t{});
  layout.sample_bytes() == 4 ? store(std::uint32_t{}) : store(std::uint64_t{});
}

void decode_jpeg(std::string_view packed, const DicomLayout& layout, std::span<std::byte> out) {
  JpegDecoder jpeg(packed);
  require_layout(layout, jpeg->image_width, jpeg->image_height, jpeg->num_components, jpeg->data_precision);
  // The DICOM header names the colour space, where the library would guess it.
  jpeg->jpeg_color_space = jpeg->out_color_space = JCS_UNKNOWN;
  const auto read_rows = [&]<class Sample>(Sample) {
    HostArray<Sample> row(static_cast<std::size_t>(layout.columns * layout.samples));
    for (std::size_t first = 0; first < layout.frame_samples(); first += row.size()) {
      jpeg.read_row(row.data());
      store_samples<Sample>(row, layout, first, 1, out);
    }
  };
  jpeg->data_precision <= 8 ? read_rows(std::uint8_t{}) : read_rows(std::uint16_t{});
}

void decode_jpeg_ls(std::string_view packed, const DicomLayout& layout, std::span<std::byte> out) try {
  const charls::jpegls_decoder decoder(packed, true);
  const charls::frame_info found = decoder.frame_info();
  require_layout(layout, found.width, found.height, found.component_count, found.bits_per_sample);
  HostArray<std::byte> decoded(decoder.destination_size());
  decoder.decode(decoded.data(), decoded.size());
  const auto planes = static_cast<std::size_t>(
      decoder.interleave_mode() == charls::interleave_mode::none ? layout.samples : 1);
  const auto store = [&]<class Sample>(Sample) {
    const std::size_t count = layout.frame_samples() / planes;
    for (std::size_t plane = 0; plane < planes; ++plane) {
      store_samples<Sample>({reinterpret_cast<const Sample*>(decoded.data()) + plane * count, count}, layout,
                            plane, planes, out);
    }
  };
  found.bits_per_sample <= 8 ? store(std::uint8_t{}) : store(std::uint16_t{});
} catch (const charls::jpegls_error& error) {
  throw_corrupt("JPEG-LS", error.what());
}

/// Bytes in memory, as OpenJPEG reads them.
struct Jpeg2000Source {
  std::string_view bytes;
  std::size_t position = 0;

  static OPJ_SIZE_T read(void* to, OPJ_SIZE_T most, void* self) {
    auto& source = *static_cast<Jpeg2000Source*>(self);
    if (source.position >= source.bytes.size()) return static_cast<OPJ_SIZE_T>(-1);
    const std::size_t count = source.bytes.copy(static_cast<char*>(to), most, source.position);
    source.position += count;
    return count;
  }
  static OPJ_OFF_T skip(OPJ_OFF_T count, void* self) {
    static_cast<Jpeg2000Source*>(self)->position += static_cast<std::size_t>(count);
    return count;
  }
  static OPJ_BOOL seek(OPJ_OFF_T offset, void* self) {
    static_cast<Jpeg2000Source*>(self)->position = static_cast<std::size_t>(offset);
    return OPJ_TRUE;
  }
};

void decode_jpeg_2000(std::string_view packed, const DicomLayout& layout, std::span<std::byte> out) {
  Jpeg2000Source source{packed};
  const std::unique_ptr<opj_stream_t, void (*)(opj_stream_t*)> stream(opj_stream_create(1U << 16, OPJ_TRUE),
                                                                      opj_stream_destroy);
  opj_stream_set_user_data(stream.get(), &source, nullptr);
  opj_stream_set_user_data_length(stream.get(), packed.size());
  opj_stream_set_read_function(stream.get(), Jpeg2000Source::read);
  opj_stream_set_skip_function(stream.get(), Jpeg2000Source::skip);
  opj_stream_set_seek_function(stream.get(), Jpeg2000Source::seek);
  // The standard asks for a bare code stream, but some writers wrap it as a JP2 file.
  const std::unique_ptr<opj_codec_t, void (*)(opj_codec_t*)> codec(
      opj_create_decompress(packed.starts_with("\xff\x4f") ? OPJ_CODEC_J2K : OPJ_CODEC_JP2),
      opj_destroy_codec);
  opj_dparameters_t parameters;
  opj_set_default_decoder_parameters(&parameters);
  opj_image_t* header = nullptr;
  const bool opened =
      opj_setup_decoder(codec.get(), &parameters) && opj_read_header(stream.get(), codec.get(), &header);
  const std::unique_ptr<opj_image_t, void (*)(opj_image_t*)> image(header, opj_image_destroy);
  if (!opened) throw_corrupt("JPEG 2000");
  const auto require_planes = [&] {
    for (const auto& plane : std::span(image->comps, image->numcomps)) {
      require_layout(layout, plane.w, plane.h, image->numcomps, plane.prec);
    }
  };
  require_planes();
  if (!opj_decode(codec.get(), stream.get(), image.get())) throw_corrupt("JPEG 2000");
  // A JP2 palette changes them.
  require_planes();
  for (std::size_t plane = 0; plane < image->numcomps; ++plane) {
    if (!image->comps[plane].data) throw_corrupt("JPEG 2000");
    store_samples<OPJ_INT32>({image->comps[plane].data, layout.frame_samples() / image->numcomps}, layout,
                             plane, image->numcomps, out);
  }
}

/// PackBits. What lies past the end of `out` is padding.
void unpack_runs(std::string_view packed, std::span<std::byte> out) {
  while (!out.empty()) {
    if (packed.size() < 2) throw_corrupt("RLE");
    const int code =
        number_at<std::int8_t>(packed, 0);  // NOLINT(bugprone-signed-char-misuse): it is a number
    packed.remove_prefix(1);
    if (code == -128) continue;
    const auto count = std::min<std::size_t>(static_cast<std::size_t>(std::abs(code)) + 1, out.size());
    if (code >= 0 && count > packed.size()) throw_corrupt("RLE");
    code < 0 ? std::memset(out.data(), packed[0], count) : std::memcpy(out.data(), packed.data(), count);
    packed.remove_prefix(code < 0 ? 1 : count);
    out = out.subspan(count);
  }
}

/// PS3.5 annex G: a segment for each byte of each sample, the most significant first.
void decode_rle(std::string_view packed, const DicomLayout& layout, std::span<std::byte> out) {
  const std::size_t width = layout.sample_bytes();
  const std::size_t segments = width * static_cast<std::size_t>(layout.samples);
  if (segments > 15 || number_at<std::uint32_t>(packed, 0) != segments) throw_corrupt("RLE");
  HostArray<std::byte> plane(out.size() / segments);
  for (std::size_t segment = 0; segment < segments; ++segment) {
    const std::size_t start = number_at<std::uint32_t>(packed, 4 + 4 * segment);
    const std::size_t end =
        segment + 1 < segments ? number_at<std::uint32_t>(packed, 8 + 4 * segment) : packed.size();
    if (start > end || end > packed.size()) throw_corrupt("RLE");
    unpack_runs(packed.substr(start, end - start), plane);
    copy_strided(plane.data(), 1, &out[segment / width * width + width - 1 - segment % width],
                 static_cast<std::ptrdiff_t>(segments), 1, plane.size());
  }
}

}  // namespace

DicomCodec dicom_codec_for(std::string_view syntax) {
  constexpr std::string_view root = "1.2.840.10008.1.2.";
  constexpr std::pair<std::string_view, DicomCodec> codecs[]{
      {"4.50 4.51 4.57 4.70", decode_jpeg},
      {"4.80 4.81", decode_jpeg_ls},
      {"4.90 4.91 4.201 4.202 4.203", decode_jpeg_2000},
      {"5", decode_rle}};
  for (const auto& [endings, codec] : codecs) {
    if (syntax.starts_with(root) && std::ranges::count(split(endings), syntax.substr(root.size())) > 0)
      return codec;
  }
  throw Error(
      std::format("DICOM transfer syntax {} cannot be read: only JPEG, JPEG-LS, JPEG 2000 and RLE can",
                  printable(syntax)));
}

}  // namespace blobscope::io
