#include <string>

#include "engine/io/formats/png_errors.hpp"
#include "engine/io/label_export.hpp"

namespace blobscope::io {
namespace {

struct PngEncoder {
  PngEncoder() = default;
  PngEncoder(const PngEncoder&) = delete;
  PngEncoder& operator=(const PngEncoder&) = delete;
  ~PngEncoder() { png_destroy_write_struct(&png, &info); }

  png_structp png =
      png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, throw_png_error, ignore_png_warning);
  png_infop info = png_create_info_struct(png);
};

void write_png(OutputFile& file, const LabelExport& labels, std::string_view /*ending*/) {
  const Shape shape = labels.shape();
  if (shape.z > 1) throw Error(std::format("a PNG cannot hold {} slices: use .tif or .nii.gz", shape.z));
  if (labels.classes && labels.type() != VoxelType::u8 && labels.type() != VoxelType::u16) {
    throw Error(std::format(
        "a PNG holds whole numbers from 0 to 65535, and these classes need {}: use .tif or .nii.gz",
        name_of(labels.type())));
  }
  if (labels.type() == VoxelType::u32) {
    throw Error(std::format("a PNG holds at most 65535 labels, not {}: use .tif or .nii.gz",
                            format_value(labels.highest())));
  }
  const PngEncoder encoder;
  const auto [png, info] = std::pair(encoder.png, encoder.info);
  const auto write = [](png_structp self, png_bytep data, std::size_t size) {
    static_cast<OutputFile*>(png_get_io_ptr(self))->write(std::as_bytes(std::span(data, size)));
  };
  png_set_write_fn(png, &file, write, [](png_structp) {});
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_set_IHDR(png, info, static_cast<png_uint_32>(shape.x), static_cast<png_uint_32>(shape.y),
               8 * static_cast<int>(size_of(labels.type())), PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  // Labels mostly repeat the row above, which leaves runs of zeros that the fastest level packs well.
  png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
  png_set_compression_level(png, 1);
  std::string key = png_labels_key;
  png_text mark{};
  mark.compression = PNG_TEXT_COMPRESSION_NONE;
  mark.key = key.data();
  png_set_text(png, info, &mark, 1);
  png_write_info(png, info);
  png_set_swap(png);
  for (std::int64_t y = 0; y < shape.y; ++y) {
    png_write_row(png, reinterpret_cast<png_const_bytep>(labels.values(y * shape.x, shape.x).data()));
  }
  png_write_end(png, nullptr);
}

}  // namespace

extern const Writer png_writer{".png", write_png, 255};

}  // namespace blobscope::io
