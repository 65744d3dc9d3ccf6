#pragma once

#include "engine/io/format.hpp"

namespace blobscope::io {

/// An input whose headers have been read. Its voxels can be read once: whole, or a part at a time.
class OpenImage {
 public:
  /// Here and in `read_whole`, every Error names the path and the cause.
  OpenImage(const std::filesystem::path& path, const ReadOptions& options,
            OpenChoice open_choice = OpenChoice::ask);

  Description description() const;
  /// Its image has no voxels.
  const Source& header() const { return header_; }
  /// As in `Reader`.
  std::size_t working_bytes(std::int64_t threads) const;

  /// Throws Error if the image cannot fit in memory with its labels.
  Source read_whole();
  /// Whether `read_layers` can take fewer than all.
  bool has_layers() const { return header_.image->shape().z > 1 || reader_->reads_rows(); }
  /// Fills `out` with the next slices of a volume, or rows of a 2D image. An Error gives only the cause.
  void read_layers(std::span<std::byte> out);
  /// For another pass. Throws Error, with only the cause, if the input is no longer the same kind of image.
  std::unique_ptr<OpenImage> open_again() const;

 private:
  OpenImage(ReadOptions options, OpenChoice open_choice) : request_(std::move(options), open_choice) {}

  void open(const std::filesystem::path& path);
  bool by_rows() const { return reader_->image.shape.z == 1 && reader_->reads_rows(); }
  /// With all three colours, even if one was chosen.
  std::size_t stored_layer_bytes() const { return by_rows() ? reader_->row_bytes() : reader_->slice_bytes(); }
  void read_stored(std::span<std::byte> out);

  Request request_;
  std::unique_ptr<Reader> reader_;
  /// The one to keep, if the user chose one and the reader hands out all three.
  std::optional<std::int64_t> colour_;
  Source header_;
  std::int64_t next_layer_ = 0;
};

}  // namespace blobscope::io
