#include "engine/io/inflate/inflating_stream.hpp"

#include <isa-l/crc.h>

#include "engine/io/inflate/parallel_inflater.hpp"
#include "engine/io/support/bytes.hpp"

namespace blobscope::io {
namespace {

/// What is summed while it is still in the cache.
constexpr std::size_t piece_bytes = std::size_t{1} << 18;

/// Reads the headers and checks the sums around deflate data.
class InflatingStream final : public ByteStream {
 public:
  InflatingStream(const std::filesystem::path& path, std::uint64_t offset, Packing packing)
      : file_(path),
        packing_(packing),
        most_((file_.size() - std::min(offset, file_.size())) * deflate_best_ratio) {
    start_member(offset);
  }

  std::size_t read_some(std::span<std::byte> out) override {
    std::size_t done = 0;
    while (done < out.size() && !ended_) {
      const std::size_t count =
          inflater_.read_some(out.subspan(done, std::min(piece_bytes, out.size() - done)));
      const auto* bytes = reinterpret_cast<const std::uint8_t*>(&out[done]);
      if (packing_ == Packing::gzip) sum_ = crc32_gzip_refl(sum_, bytes, count);
      if (packing_ == Packing::zlib) sum_ = isal_adler32(sum_, bytes, count);
      size_ += static_cast<std::uint32_t>(count);
      done += count;
      if (count == 0) end_member();
    }
    most_ -= std::min(most_, done);
    return done;
  }

  std::uint64_t most_left() const override { return most_; }
  void allow_memory(std::size_t bytes) override { inflater_.allow_memory(bytes); }

  void finish() override {
    HostArray<std::byte> rest(piece_bytes);
    while (read_some(rest) == rest.size()) continue;
  }

 private:
  void start_member(std::uint64_t offset) {
    inflater_.start(packing_ == Packing::bare_deflate ? offset : after_header(offset));
    sum_ = packing_ == Packing::zlib ? 1 : 0;
    size_ = 0;
  }

  std::uint64_t after_header(std::uint64_t offset) const {
    const auto state = std::make_unique_for_overwrite<inflate_state>();
    isal_inflate_init(state.get());
    isal_gzip_header gzip{};
    isal_gzip_header_init(&gzip);
    isal_zlib_header zlib{};
    while (true) {
      std::string bytes = file_.text(offset, 4096);
      if (bytes.empty()) throw_truncated();
      state->next_in = reinterpret_cast<std::uint8_t*>(bytes.data());
      state->avail_in = static_cast<std::uint32_t>(bytes.size());
      const int status = packing_ == Packing::gzip ? isal_read_gzip_header(state.get(), &gzip)
                                                   : isal_read_zlib_header(state.get(), &zlib);
      offset += bytes.size() - state->avail_in;
      if (status == ISAL_DECOMP_OK && zlib.dict_flag == 0) return offset;
      if (status != ISAL_END_INPUT) throw Error("the compressed data is corrupt");
    }
  }

  void end_member() {
    const bool gzip = packing_ == Packing::gzip;
    const std::string trailer = file_.text(inflater_.end(), 9);
    if ((packing_ != Packing::bare_deflate && number_at<std::uint32_t>(trailer, 0, !gzip) != sum_) ||
        (gzip && number_at<std::uint32_t>(trailer, 4) != size_)) {
      throw Error("the compressed data is corrupt: its checksum is wrong");
    }
    // A gzip file may be several members in a row, as bgzip writes it. Padding after the last is ignored.
    ended_ = !gzip || trailer.size() < 9 || trailer[8] != '\x1f';
    if (!ended_) start_member(inflater_.end() + 8);
  }

  InputFile file_;
  Packing packing_;
  std::uint64_t most_;
  ParallelInflater inflater_{file_};
  /// Of the member's output so far.
  std::uint32_t sum_ = 0;
  std::uint32_t size_ = 0;
  bool ended_ = false;
};

}  // namespace

std::unique_ptr<ByteStream> open_inflating_stream(const std::filesystem::path& path, std::uint64_t offset,
                                                  Packing packing) {
  return std::make_unique<InflatingStream>(path, offset, packing);
}

}  // namespace blobscope::io
