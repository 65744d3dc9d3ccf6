#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/io/formats/dicom_attributes.hpp"
#include "engine/io/support/byte_stream.hpp"
#include "engine/io/support/text.hpp"

namespace blobscope::io {

/// A stretch of a data set.
struct DicomSpan {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
};

/// Where the bytes of a file's pixels are.
struct DicomPixelData {
  std::filesystem::path path;
  std::string syntax{};
  /// Where the data set starts in the file. Offsets count from there, after any inflating.
  std::uint64_t start = 0;
  bool floating = false;
  /// The value representation is OW, whose bytes a big-endian file swaps in pairs.
  bool in_words = false;
  /// One span for bare pixels. For compressed ones, the offset table and then the fragments.
  std::vector<DicomSpan> spans{};
  bool encapsulated = false;

  bool big_endian() const { return syntax == "1.2.840.10008.1.2.2"; }
  bool deflated() const { return syntax == "1.2.840.10008.1.2.1.99"; }
  std::unique_ptr<ByteStream> open() const {
    return open_stream(path, start, deflated() ? Packing::bare_deflate : Packing::none);
  }
};

/// The attributes that describe an image.
struct DicomElements {
  DicomAttributes top;
  /// An enhanced file's functional groups.
  DicomAttributes shared;
  std::vector<DicomAttributes> per_frame;
  /// Has no spans if the file is not an image.
  DicomPixelData pixels;
};

inline constexpr std::int64_t most_dicom_frames = 100'000;

bool is_dicom(std::string_view head);

/// Checks every length against the file's before it is used.
DicomElements read_dicom_elements(const std::filesystem::path& path);

}  // namespace blobscope::io
