// PNG, through libpng: values as stored, at their own depth, with palette indices kept.

#include <cstring>

#include "engine/io/formats/png_errors.hpp"
#include "engine/io/support/byte_stream.hpp"
#include "engine/io/support/bytes.hpp"
#include "engine/io/support/picture_reader.hpp"

namespace blobscope::io {
namespace {

struct PngDecoder {
  PngDecoder() = default;
  PngDecoder(const PngDecoder&) = delete;
  PngDecoder& operator=(const PngDecoder&) = delete;
  ~PngDecoder() { png_destroy_read_struct(&png, &info, nullptr); }

  png_structp png =
      png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, throw_png_error, ignore_png_warning);
  png_infop info = png_create_info_struct(png);
};

class PngReader final : public PictureReader {
 public:
  PngReader(const std::filesystem::path& path, Request& request)
      : PictureReader(request), stream_(open_stream(path, 0, Packing::none)) {
    const auto [png, info] = std::pair(decoder_.png, decoder_.info);
    png_set_read_fn(png, stream_.get(), [](png_structp self, png_bytep data, std::size_t size) {
      static_cast<ByteStream*>(png_get_io_ptr(self))->read(std::as_writable_bytes(std::span(data, size)));
    });
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_compression_buffer_size(png, 1U << 16);
    png_read_info(png, info);

    const std::uint32_t rows = png_get_image_height(png, info);
    if (png_get_rowbytes(png, info) > stream_->most_left() * deflate_best_ratio / rows) {
      throw_too_many_pixels();
    }
    const int colour = png_get_color_type(png, info);
    image.type = png_get_bit_depth(png, info) == 16 ? VoxelType::u16 : VoxelType::u8;
    image.channels = colour == PNG_COLOR_TYPE_RGB || colour == PNG_COLOR_TYPE_RGB_ALPHA ? 3 : 1;
    image.marked_as_labels = has_labels_mark();
    png_uint_32 exif_size = 0;
    png_bytep exif = nullptr;
    png_get_eXIf_1(png, info, &exif_size, &exif);
    set_shape(png_get_image_width(png, info), rows, {reinterpret_cast<const char*>(exif), exif_size});
  }

 private:
  bool has_labels_mark() const {
    png_textp texts = nullptr;
    const auto count = static_cast<std::size_t>(png_get_text(decoder_.png, decoder_.info, &texts, nullptr));
    return std::ranges::any_of(std::span(texts, count), [](const png_text& text) {
      return std::strcmp(text.key, png_labels_key) == 0;
    });
  }

  int start(std::size_t row_bytes) override {
    png_structp png = decoder_.png;
    png_set_packing(png);
    png_set_strip_alpha(png);
    png_set_swap(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, decoder_.info);
    if (png_get_rowbytes(png, decoder_.info) != row_bytes) throw Error("this kind of PNG cannot be read");
    return passes;
  }

  void decode_row(std::byte* row) override {
    png_read_row(decoder_.png, reinterpret_cast<png_bytep>(row), nullptr);
  }
  void finish() override { png_read_end(decoder_.png, nullptr); }

  std::unique_ptr<ByteStream> stream_;
  PngDecoder decoder_;
};

bool is_png(std::string_view head) { return head.starts_with("\x89PNG"); }

}  // namespace

extern const Format png_format{"PNG", ".png", is_png, open_with<PngReader>};

}  // namespace blobscope::io
