#include "engine/io/support/stream_reader.hpp"

#include <format>

#include "engine/io/support/bytes.hpp"

namespace blobscope::io {
namespace {

class StreamReader final : public Reader {
 public:
  StreamReader(Description description, const StreamLayout& layout, std::unique_ptr<ByteStream> stream,
               Request& request)
      : layout_(layout), stream_(std::move(stream)), request_(request) {
    image = std::move(description);
    image.type = scaled_type(layout.type, 8 * static_cast<int>(size_of(layout.type)), {&layout.scaling, 1});
    const auto claimed = layout.total_bytes(image.shape);
    if (claimed > stream_->most_left()) {
      throw Error(
          std::format("the file is truncated, or its header is wrong: it claims {} bytes of voxels, "
                      "and can hold at most {}",
                      claimed, stream_->most_left()));
    }
    volume_bytes_ = claimed / static_cast<std::uint64_t>(layout.volumes);
  }

  bool reads_rows() const override { return true; }
  std::size_t working_bytes(std::int64_t /*threads*/) const override { return stream_->held_bytes(); }

  void read(std::int64_t first_slice, std::span<std::byte> out) override {
    read_rows(first_slice * image.shape.y, out);
  }

  void read_rows(std::int64_t first_row, std::span<std::byte> out) override {
    stream_->allow_memory(out.size() / 6);
    if (first_row == 0) skip_volumes(layout_.volume);
    const bool last =
        first_row + static_cast<std::int64_t>(out.size() / row_bytes()) == image.shape.y * image.shape.z;
    const bool as_stored =
        layout_.samples == image.channels && !layout_.halves && layout_.scaling == Scaling{};
    // Pieces that need converting should stay in the cache; the others only pace the progress.
    const std::size_t piece_bytes = as_stored ? 16U << 20 : 128U << 10;
    const std::size_t step = std::max<std::size_t>(piece_bytes / stored_voxel_bytes(), 1) * pixel_bytes();
    for (std::size_t done = 0; done < out.size(); done += step) {
      const auto piece = out.subspan(done, std::min(step, out.size() - done));
      as_stored ? read_stored(piece) : read_converted(piece);
      request_.advance(piece.size());
    }
    if (!last) return;
    skip_volumes(layout_.volumes - layout_.volume - 1);
    stream_->finish();
  }

 private:
  std::size_t stored_voxel_bytes() const {
    return layout_.sample_bytes() * static_cast<std::size_t>(layout_.samples);
  }

  void skip_volumes(std::int64_t count) {
    constexpr std::uint64_t piece_bytes = 16U << 20;
    const std::uint64_t bytes = volume_bytes_ * static_cast<std::uint64_t>(count);
    for (std::uint64_t done = 0; done < bytes; done += piece_bytes) {
      stream_->skip(std::min(piece_bytes, bytes - done));
      request_.advance(0);
    }
  }

  void read_stored(std::span<std::byte> out) {
    stream_->read(out);
    if (layout_.big_endian) swap_bytes(out, layout_.sample_bytes());
  }

  void read_converted(std::span<std::byte> out) {
    const std::size_t voxels = out.size() / pixel_bytes();
    stored_.reset(voxels * stored_voxel_bytes());
    read_stored(stored_);
    const std::size_t kept_bytes = layout_.sample_bytes() * static_cast<std::size_t>(image.channels);
    kept_.reset(voxels * kept_bytes);
    copy_strided(&stored_[static_cast<std::size_t>(layout_.first_sample) * layout_.sample_bytes()],
                 static_cast<std::ptrdiff_t>(stored_voxel_bytes()), kept_.data(),
                 static_cast<std::ptrdiff_t>(kept_bytes), kept_bytes, voxels);
    layout_.halves ? widen_halves(kept_, out.data())
                   : scale(kept_, layout_.type, layout_.scaling, image.type, out.data());
  }

  StreamLayout layout_;
  std::unique_ptr<ByteStream> stream_;
  Request& request_;
  std::uint64_t volume_bytes_ = 0;
  HostArray<std::byte> stored_;
  HostArray<std::byte> kept_;
};

}  // namespace

std::uint64_t StreamLayout::total_bytes(Shape shape) const {
  return product_of({shape.x, shape.y, shape.z, samples, volumes, static_cast<std::int64_t>(sample_bytes())});
}

void choose_samples(Description& image, StreamLayout& layout, std::int64_t samples, bool may_be_colour,
                    Request& request, ChoiceKind kind) {
  layout.samples = samples;
  if (may_be_colour && (samples == 3 || samples == 4)) {
    image.channels = 3;
  } else {
    layout.first_sample = request.choose(kind, samples);
  }
}

std::unique_ptr<Reader> read_stream(Description image, const StreamLayout& layout,
                                    std::unique_ptr<ByteStream> stream, Request& request) {
  return std::make_unique<StreamReader>(std::move(image), layout, std::move(stream), request);
}

}  // namespace blobscope::io
