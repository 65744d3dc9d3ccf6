#pragma once

#include <string_view>

#include "engine/io/format.hpp"

namespace blobscope::io {

/// The reader of a single picture that EXIF data may turn or mirror.
class PictureReader : public Reader {
 public:
  void read(std::int64_t first_slice, std::span<std::byte> out) final;
  void keep_colour(std::int64_t colour) final;

 protected:
  explicit PictureReader(Request& request) : request_(request) {}

  /// Sets the image's shape from the stored one. `exif` starts at its byte-order mark, and may be empty.
  void set_shape(std::int64_t width, std::int64_t height, std::string_view exif);
  /// Prepares for the rows, and returns the number of passes over them.
  virtual int start(std::size_t /*row_bytes*/) { return 1; }
  /// Decodes the next stored row, over what earlier passes left in `row`.
  virtual void decode_row(std::byte* row) = 0;
  virtual void finish() = 0;

 private:
  Request& request_;
  int orientation_ = 1;
  std::optional<std::int64_t> colour_;
};

}  // namespace blobscope::io
