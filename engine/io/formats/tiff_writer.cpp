// TIFF as ImageJ reads it: classic, in deflated strips with no predictor, and a page for each slice.

#include <unistd.h>

#include <cerrno>
#include <format>
#include <system_error>

#include "engine/core/in_order.hpp"
#include "engine/io/formats/tiff_file.hpp"
#include "engine/io/label_export.hpp"
#include "engine/io/support/deflate.hpp"

namespace blobscope::io {
namespace {

std::string imagej_description(const LabelExport& labels) {
  const Geometry& geometry = labels.geometry();
  const std::int64_t slices = labels.shape().z;
  std::string text = "ImageJ=1.53t\n";
  if (slices > 1) text += std::format("images={0}\nslices={0}\n", slices);
  if (geometry.unit) {
    text += std::format("unit={}\n", geometry.unit == Unit::um ? "micron" : name_of(*geometry.unit));
    // TIFF has no shear. The distance between the planes keeps a tilted scan's volumes true.
    if (slices > 1) text += std::format("spacing={:.12g}\n", geometry.voxel_size(3) / geometry.voxel_size(2));
  }
  return text + std::format("min={}\nmax={}\n{}\n", format_value(labels.lowest()),
                            format_value(std::max<Value>(labels.highest(), 1)), tiff_labels_mark);
}

void start_page(TIFF* tiff, const LabelExport& labels, std::int64_t strip_rows) {
  TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, static_cast<std::uint32_t>(labels.shape().x));
  TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, static_cast<std::uint32_t>(labels.shape().y));
  TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, static_cast<std::uint32_t>(strip_rows));
  TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 8 * static_cast<int>(size_of(labels.type())));
  if (is_float(labels.type()) || labels.lowest() < 0 || labels.type() == VoxelType::i64) {
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT,
                 is_float(labels.type()) ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_INT);
  }
  TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, 1);
  TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  // ImageJ takes uncompressed planes to lie back to back, which libtiff's do not.
  TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
  if (const Geometry& geometry = labels.geometry(); geometry.unit) {
    TIFFSetField(tiff, TIFFTAG_RESOLUTIONUNIT, RESUNIT_NONE);
    TIFFSetField(tiff, TIFFTAG_XRESOLUTION, 1 / geometry.spacing()[0]);
    TIFFSetField(tiff, TIFFTAG_YRESOLUTION, geometry.spacing()[0] / geometry.voxel_size(2));
  }
}

/// libtiff's own message does not say why a write failed.
template <class Call>
void write_or_throw(const TiffFile& tiff, Call call) {
  errno = 0;
  const bool succeeded = call();
  if (!succeeded && errno != 0) throw std::system_error(errno, std::generic_category());
  tiff.check(succeeded);
}

struct ClassicTiffFull : std::exception {};

void write_pages(OutputFile& file, const LabelExport& labels, bool big) {
  constexpr off_t classic_limit = (off_t{1} << 32) - (off_t{1} << 24);
  const Shape shape = labels.shape();
  const std::int64_t strip_rows = std::clamp<std::int64_t>(LabelExport::piece_voxels / shape.x, 1, shape.y);
  const std::int64_t strips = (shape.y + strip_rows - 1) / strip_rows;
  const TiffFile tiff(file.descriptor(), big ? "w8" : "w");
  TIFFSetField(tiff.get(), TIFFTAG_IMAGEDESCRIPTION, imagej_description(labels).c_str());

  const auto compress = [&](std::int64_t index) {
    const std::int64_t y = index % strips * strip_rows;
    return zlib_compress(
        labels.values((index / strips * shape.y + y) * shape.x, std::min(strip_rows, shape.y - y) * shape.x));
  };
  std::int64_t strip = 0;
  make_in_order(strips * shape.z, compress, [&](std::vector<std::byte> packed) {
    if (!big && lseek(file.descriptor(), 0, SEEK_END) + std::ssize(packed) > classic_limit) {
      throw ClassicTiffFull();
    }
    if (strip == 0) start_page(tiff.get(), labels, strip_rows);
    write_or_throw(tiff, [&] {
      return TIFFWriteRawStrip(tiff.get(), static_cast<std::uint32_t>(strip), packed.data(),
                               std::ssize(packed)) >= 0;
    });
    strip = (strip + 1) % strips;
    if (strip == 0) write_or_throw(tiff, [&] { return TIFFWriteDirectory(tiff.get()) == 1; });
  });
}

void write_tiff(OutputFile& file, const LabelExport& labels, std::string_view /*ending*/) {
  // ImageJ refuses BigTIFF, and only compressing shows whether the labels need it.
  try {
    write_pages(file, labels, false);
  } catch (const ClassicTiffFull&) {
    if (ftruncate(file.descriptor(), 0) != 0) throw std::system_error(errno, std::generic_category());
    write_pages(file, labels, true);
  }
}

}  // namespace

extern const Writer tiff_writer{".tif .tiff", write_tiff, 255};

}  // namespace blobscope::io
