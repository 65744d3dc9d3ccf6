// The compressions that the Python tests have no encoder for.

#include "engine/io/formats/dicom_codecs.hpp"

#include <charls/charls.h>
#include <gmock/gmock.h>
#include <turbojpeg.h>

#include <random>

namespace blobscope::io {
namespace {

using Samples = std::vector<std::uint16_t>;

constexpr int columns = 37;
constexpr int rows = 23;
constexpr std::string_view lossless_jpeg_syntax = "1.2.840.10008.1.2.4.70";
constexpr std::string_view jpeg_ls_syntax = "1.2.840.10008.1.2.4.80";

Samples random_samples(int bits, int samples = 1) {
  std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed): the test must repeat
  Samples values(static_cast<std::size_t>(columns * rows * samples));
  for (auto& value : values) value = static_cast<std::uint16_t>(random() >> (32 - bits));
  return values;
}

std::string lossless_jpeg(const Samples& values, int bits) {
  const std::unique_ptr<void, void (*)(tjhandle)> encoder(tj3Init(TJINIT_COMPRESS), tj3Destroy);
  tj3Set(encoder.get(), TJPARAM_LOSSLESS, 1);
  tj3Set(encoder.get(), TJPARAM_PRECISION, bits);
  unsigned char* packed = nullptr;
  std::size_t size = 0;
  const auto run =
      [&]<class T>(int (*compress)(tjhandle, const T*, int, int, int, int, unsigned char**, std::size_t*)) {
        const std::vector<T> typed(values.begin(), values.end());
        EXPECT_EQ(compress(encoder.get(), typed.data(), columns, 0, rows, TJPF_GRAY, &packed, &size), 0);
      };
  bits <= 8 ? run(tj3Compress8) : bits <= 12 ? run(tj3Compress12) : run(tj3Compress16);
  std::string bytes(reinterpret_cast<char*>(packed), size);
  tj3Free(packed);
  return bytes;
}

std::string jpeg_ls(const Samples& values, int bits,
                    charls::interleave_mode mode = charls::interleave_mode::none) {
  std::string bytes(8 * values.size(), '\0');
  charls::jpegls_encoder encoder;
  encoder.frame_info({columns, rows, bits, static_cast<int>(values.size()) / (columns * rows)})
      .interleave_mode(mode)
      .destination(bytes);
  return bytes.substr(0, encoder.encode(values));
}

Samples decode(std::string_view syntax, std::string_view packed, DicomLayout layout = {columns, rows}) {
  Samples values(layout.frame_samples());
  dicom_codec_for(syntax)(packed, layout, std::as_writable_bytes(std::span(values)));
  return values;
}

TEST(DicomCodecs, LosslessJpegOfEveryDepthFillsSixteenBits) {
  for (const int bits : {8, 10, 12, 14, 16}) {
    const Samples values = random_samples(bits);
    EXPECT_EQ(decode(lossless_jpeg_syntax, lossless_jpeg(values, bits)), values) << bits;
  }
}

TEST(DicomCodecs, JpegLsIsExact) {
  for (const int bits : {10, 12, 16}) {
    const Samples values = random_samples(bits);
    EXPECT_EQ(decode(jpeg_ls_syntax, jpeg_ls(values, bits)), values) << bits;
  }
}

TEST(DicomCodecs, JpegLsColourComesOutInterleaved) {
  const Samples values = random_samples(12, 3);
  const DicomLayout layout{columns, rows, 3};
  Samples planes;
  for (std::size_t colour = 0; colour < 3; ++colour) {
    for (std::size_t index = colour; index < values.size(); index += 3) planes.push_back(values[index]);
  }
  EXPECT_EQ(decode(jpeg_ls_syntax, jpeg_ls(planes, 12), layout), values);
  EXPECT_EQ(decode(jpeg_ls_syntax, jpeg_ls(values, 12, charls::interleave_mode::line), layout), values);
  EXPECT_EQ(decode(jpeg_ls_syntax, jpeg_ls(values, 12, charls::interleave_mode::sample), layout), values);
}

TEST(DicomCodecs, AFrameThatIsCutShortOrOfAnotherSizeIsRefused) {
  const Samples values = random_samples(12);
  for (const auto& [syntax, packed] : {std::pair(lossless_jpeg_syntax, lossless_jpeg(values, 12)),
                                       std::pair(jpeg_ls_syntax, jpeg_ls(values, 12))}) {
    EXPECT_THROW(decode(syntax, packed.substr(0, packed.size() / 2)), Error) << syntax;
    EXPECT_THROW(decode(syntax, packed, {columns - 1, rows}), Error) << syntax;
  }
}

}  // namespace
}  // namespace blobscope::io
