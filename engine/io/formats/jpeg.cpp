// JPEG, through libjpeg-turbo: lossy and lossless, with 2 to 16 bits.

#include "engine/io/formats/jpeg_decoder.hpp"
#include "engine/io/support/bytes.hpp"
#include "engine/io/support/input_file.hpp"
#include "engine/io/support/memory.hpp"
#include "engine/io/support/picture_reader.hpp"

namespace blobscope::io {
namespace {

bool is_jpeg(std::string_view head) { return head.starts_with("\xff\xd8\xff"); }

std::string contents_of(const InputFile& file) {
  if (!is_jpeg(file.text(0, 3))) throw Error("not a JPEG file");
  require_memory(file.size());
  return file.text(0, file.size());
}

class JpegReader final : public PictureReader {
 public:
  JpegReader(const std::filesystem::path& path, Request& request)
      : PictureReader(request), file_(contents_of(InputFile(path))), jpeg_(file_) {
    if (jpeg_->out_color_space == JCS_CMYK) throw Error("a CMYK JPEG cannot be read: save it as RGB");
    image.type = jpeg_->data_precision > 8 ? VoxelType::u16 : VoxelType::u8;
    image.channels = jpeg_->jpeg_color_space == JCS_GRAYSCALE ? 1 : 3;
    jpeg_->out_color_space = image.channels == 1 ? JCS_GRAYSCALE : JCS_RGB;
    set_shape(jpeg_->image_width, jpeg_->image_height, jpeg_.exif());
    // Huffman coding spends at least a bit on each block of 8x8 pixels.
    if (jpeg_->arith_code == 0 && image.shape.voxels() / 64 / 8 > std::ssize(file_)) {
      throw_too_many_pixels();
    }
  }

 private:
  void decode_row(std::byte* row) override { jpeg_.read_row(row); }
  void finish() override { jpeg_.finish(); }

  std::string file_;
  JpegDecoder jpeg_;
};

}  // namespace

extern const Format jpeg_format{"JPEG", ".jpg .jpeg", is_jpeg, open_with<JpegReader>};

}  // namespace blobscope::io
