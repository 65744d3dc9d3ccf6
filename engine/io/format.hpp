#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

#include "engine/io/read.hpp"
#include "engine/io/request.hpp"

namespace blobscope::io {

/// An input whose headers have been read and checked, and whose choices have been made.
class Reader {
 public:
  virtual ~Reader() = default;

  /// Fills `out` with whole slices, and reports them to the Request. Each call goes on where the last ended.
  virtual void read(std::int64_t first_slice, std::span<std::byte> out) = 0;
  /// Whether a 2D image can be read likewise in whole rows, by `read_rows`.
  virtual bool reads_rows() const { return false; }
  virtual void read_rows(std::int64_t /*first_row*/, std::span<std::byte> /*out*/) {
    throw Error("it cannot be read a part at a time");
  }
  /// Asks for only this colour of three, and sets `image.channels` to 1 if the reader can do that.
  virtual void keep_colour(std::int64_t /*colour*/) {}
  /// The most memory that reading on this many threads takes, but for small buffers. Most codecs hold a few
  /// copies of a slice, one of them in 32 bits.
  virtual std::size_t working_bytes(std::int64_t threads) const {
    const auto pixels =
        static_cast<std::size_t>(image.shape.x * image.shape.y * std::min(threads, image.shape.z));
    return pixels * (2 * pixel_bytes() + 4 * static_cast<std::size_t>(image.channels));
  }

  std::size_t pixel_bytes() const { return size_of(image.type) * static_cast<std::size_t>(image.channels); }
  std::size_t row_bytes() const { return pixel_bytes() * static_cast<std::size_t>(image.shape.x); }
  std::size_t slice_bytes() const { return row_bytes() * static_cast<std::size_t>(image.shape.y); }

  Description image;
};

/// A kind of file. Its errors give the cause; the caller adds the path.
struct Format {
  std::string_view name;
  /// In lower case, with spaces between them.
  std::string_view endings;
  /// Whether a file's first bytes carry the format's signature. Null if it has none.
  bool (*has_signature)(std::string_view head);
  std::unique_ptr<Reader> (*open)(const std::filesystem::path& path, Request& request);
};

/// `Format::open` for a reader whose constructor does the work.
template <class FormatReader>
std::unique_ptr<Reader> open_with(const std::filesystem::path& path, Request& request) {
  return std::make_unique<FormatReader>(path, request);
}

/// The first of these endings, which are as in `Format`, that the name has; or nothing.
std::string_view ending_among(std::string_view endings, const std::filesystem::path& path);

/// Null if the name has no format's ending.
const Format* format_by_ending(const std::filesystem::path& path);

/// Opens a file in the format that its contents show, or else its name.
std::unique_ptr<Reader> open_file(const std::filesystem::path& path, Request& request);

/// Opens 2D images, in this order, as one volume.
std::unique_ptr<Reader> open_stack(std::vector<std::filesystem::path> files, Request& request);

/// Opens a DICOM series or a stack of 2D images.
std::unique_ptr<Reader> open_folder(const std::filesystem::path& folder, Request& request);

}  // namespace blobscope::io
