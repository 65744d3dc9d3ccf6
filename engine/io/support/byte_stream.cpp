#include "engine/io/support/byte_stream.hpp"

#include <tbb/parallel_for.h>

#include "engine/core/host_array.hpp"
#include "engine/io/inflate/inflating_stream.hpp"
#include "engine/io/support/bytes.hpp"
#include "engine/io/support/input_file.hpp"

namespace blobscope::io {
namespace {

constexpr std::size_t buffer_bytes = std::size_t{1} << 18;

class PlainStream final : public ByteStream {
 public:
  PlainStream(const std::filesystem::path& path, std::uint64_t offset)
      : file_(path), offset_(std::min(offset, file_.size())) {}

  std::size_t read_some(std::span<std::byte> out) override {
    // Copying and first touching the memory cost more than a cached read, and both scale with threads.
    constexpr std::size_t piece = std::size_t{2} << 20;
    const std::size_t count = std::min(out.size(), most_left());
    if (count <= piece) {
      file_.read(offset_, out.first(count));
    } else {
      tbb::parallel_for(std::size_t{0}, count, piece, [&](std::size_t first) {
        file_.read(offset_ + first, out.subspan(first, std::min(piece, count - first)));
      });
    }
    offset_ += count;
    return count;
  }

  std::uint64_t most_left() const override { return file_.size() - offset_; }

  void skip(std::uint64_t count) override {
    if (count > most_left()) throw_truncated();
    offset_ += count;
  }

 private:
  InputFile file_;
  std::uint64_t offset_;
};

}  // namespace

void ByteStream::read(std::span<std::byte> out) {
  if (read_some(out) < out.size()) throw_truncated();
}

void ByteStream::skip(std::uint64_t count) {
  HostArray<std::byte> skipped(std::min(count, buffer_bytes));
  for (; count > 0; count -= skipped.size()) {
    skipped.reset(std::min(count, buffer_bytes));
    read(skipped);
  }
}

std::unique_ptr<ByteStream> open_stream(const std::filesystem::path& path, std::uint64_t offset,
                                        Packing packing) {
  if (packing == Packing::none) return std::make_unique<PlainStream>(path, offset);
  return open_inflating_stream(path, offset, packing);
}

}  // namespace blobscope::io
