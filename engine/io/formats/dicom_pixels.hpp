#pragma once

#include <span>

#include "engine/io/formats/dicom_codecs.hpp"
#include "engine/io/support/input_file.hpp"

namespace blobscope::io {

/// Throws Error if the file's pixels are of a kind that cannot be read.
void require_readable(const DicomFile& file);

/// Reads the frames of one file. Any number of threads may, unless the file is deflated: then one thread
/// does, in the order of the frames.
class DicomPixels {
 public:
  explicit DicomPixels(const DicomFile& file);

  /// Fills `out` with values of the file's `value_type()`: grey, palette indices, or red, green and blue.
  void read(std::int64_t frame, std::span<std::byte> out);

 private:
  void read_stored(std::size_t frame, std::span<std::byte> out);
  void read_bytes(std::uint64_t offset, std::span<std::byte> out);
  void read_bare(std::uint64_t frame, std::span<std::byte> out);
  void read_compressed(std::size_t frame, std::span<std::byte> out) const;
  void find_frames();

  const DicomFile& file_;
  InputFile input_;
  /// For compressed pixels, the index of each frame's first fragment, and then the end.
  std::vector<std::size_t> frame_starts_;
  /// For a deflated file: the stream, how far it has come, and the last byte, which two frames may share.
  std::unique_ptr<ByteStream> inflated_;
  std::uint64_t position_ = 0;
  std::byte last_byte_{};
};

}  // namespace blobscope::io
