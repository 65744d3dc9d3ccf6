// BMP: palette indices, bare or run-length encoded, and colour of 16, 24 or 32 bits.

#include <tbb/parallel_for.h>

#include <format>

#include "engine/io/format.hpp"
#include "engine/io/support/bytes.hpp"
#include "engine/io/support/input_file.hpp"
#include "engine/io/support/samples.hpp"

namespace blobscope::io {
namespace {

bool is_bmp(std::string_view head) {
  if (!head.starts_with("BM") || head.size() < 26) return false;
  const auto header_size = number_at<std::uint32_t>(head, 14);
  return header_size == 12 || (header_size >= 40 && header_size <= 124);
}

enum Compression : std::uint32_t {
  bare = 0,
  runs_of_8 = 1,
  runs_of_4 = 2,
  bit_fields = 3,
  alpha_bit_fields = 6
};

class BmpReader final : public Reader {
 public:
  BmpReader(const std::filesystem::path& path, Request& request) : file_(path), request_(request) {
    const auto head = file_.text(0, 70);
    if (!is_bmp(head)) throw Error("not a BMP file");
    start_ = number_at<std::uint32_t>(head, 10);
    // OS/2's header has shorter fields.
    const bool old = number_at<std::uint32_t>(head, 14) == 12;
    const std::int64_t height = old ? number_at<std::uint16_t>(head, 20) : number_at<std::int32_t>(head, 22);
    image.shape = {old ? number_at<std::uint16_t>(head, 18) : number_at<std::int32_t>(head, 18),
                   std::abs(height)};
    bottom_up_ = height > 0;
    bits_ = number_at<std::uint16_t>(head, old ? 24 : 28);
    const std::uint32_t compression = old ? bare : number_at<std::uint32_t>(head, 30);
    image.channels = bits_ > 8 ? 3 : 1;

    in_runs_ = (compression == runs_of_8 && bits_ == 8) || (compression == runs_of_4 && bits_ == 4);
    const bool masked =
        (compression == bit_fields || compression == alpha_bit_fields) && (bits_ == 16 || bits_ == 32);
    const bool plain = compression == bare && bits_ <= 32 && (std::has_single_bit(bits_) || bits_ == 24);
    if (!in_runs_ && !masked && !plain) {
      throw Error(std::format("a BMP of {} bits with compression {} cannot be read", bits_, compression));
    }
    if (bits_ == 16) masks_ = {0x7c00, 0x3e0, 0x1f};
    for (std::size_t colour = 0; masked && colour < 3; ++colour) {
      masks_[colour] = number_at<std::uint32_t>(head, 54 + 4 * colour);
    }
    stride_ = (product_of({image.shape.x, bits_}) + 31) / 32 * 4;
    // Two bytes hold a run of at most 255 pixels.
    const auto least = in_runs_ ? product_of({image.shape.x, image.shape.y}) / 128
                                : product_of({static_cast<std::int64_t>(stride_), image.shape.y});
    if (start_ + least > file_.size()) {
      throw_too_many_pixels();
    }
  }

  bool reads_rows() const override { return !in_runs_; }

  void keep_colour(std::int64_t colour) override {
    masks_[0] = masks_.at(static_cast<std::size_t>(colour));
    image.channels = 1;
  }

  std::size_t working_bytes(std::int64_t threads) const override {
    return in_runs_ ? file_.size() : static_cast<std::size_t>(threads) * stride_;
  }

  void read(std::int64_t /*first_slice*/, std::span<std::byte> out) override {
    in_runs_ ? decode_runs(out) : read_rows(0, out);
  }

  void read_rows(std::int64_t first_row, std::span<std::byte> out) override {
    const std::size_t rows = out.size() / row_bytes();
    const auto above = static_cast<std::size_t>(first_row);
    const std::size_t before = bottom_up_ ? static_cast<std::size_t>(image.shape.y) - above - rows : above;
    const std::size_t step = (std::size_t{1} << 18) / stride_ + 1;
    tbb::parallel_for(std::size_t{0}, rows, step, [&](std::size_t first) {
      const std::size_t count = std::min(step, rows - first);
      HostArray<std::byte> stored(count * stride_);
      file_.read(start_ + (before + first) * stride_, stored);
      for (std::size_t row = 0; row < count; ++row)
        convert_row(&stored[row * stride_], row_in(out, first + row).data());
      request_.advance(count * row_bytes());
    });
  }

 private:
  std::span<std::byte> row_in(std::span<std::byte> out, std::size_t stored_row) const {
    const std::size_t last = out.size() / row_bytes() - 1;
    return out.subspan((bottom_up_ ? last - stored_row : stored_row) * row_bytes(), row_bytes());
  }

  void convert_row(const std::byte* stored, std::byte* row) const {
    const auto width = static_cast<std::size_t>(image.shape.x);
    const std::ptrdiff_t pixel = bits_ / 8;
    if (bits_ < 8) return unpack_bits(stored, bits_, width, 1, row);
    if (bits_ == 8) return copy_strided(stored, 1, row, 1, 1, width);
    const auto colours = static_cast<std::size_t>(image.channels);
    for (std::size_t colour = 0; colour < colours; ++colour) {
      const int shift = std::countr_zero(masks_[colour] | 1U << 31);
      const std::uint64_t full = std::max(masks_[colour] >> shift, 1U);
      if (full == 0xff && shift % 8 == 0 && shift < bits_) {
        copy_strided(stored + shift / 8, pixel, row + colour, image.channels, 1, width);
        continue;
      }
      for (std::size_t x = 0; x < width; ++x) {
        std::uint32_t value = 0;
        std::memcpy(&value, stored + x * static_cast<std::size_t>(pixel), static_cast<std::size_t>(pixel));
        row[colours * x + colour] =
            static_cast<std::byte>(((value & masks_[colour]) >> shift) * std::uint64_t{255} / full);
      }
    }
  }

  void decode_runs(std::span<std::byte> out) const {
    const auto packed = file_.text(start_, file_.size());
    std::size_t at = 0;
    const auto next = [&]() -> std::size_t { return number_at<std::uint8_t>(packed, at++); };
    std::size_t x = 0;
    std::size_t y = 0;
    std::span<std::byte> row;
    // Two 4-bit pixels share a byte. Some encoders fill the row's padding too.
    const auto put = [&](std::size_t byte, std::size_t index) {
      if (x < row.size())
        row[x] = static_cast<std::byte>(bits_ == 8 ? byte : index % 2 == 0 ? byte >> 4 : byte & 15);
      ++x;
    };
    std::ranges::fill(out, std::byte{});
    while (std::cmp_less(y, image.shape.y)) {
      row = row_in(out, y);
      const std::size_t count = next();
      const std::size_t code = next();
      for (std::size_t index = 0; index < count; ++index) put(code, index);
      if (count > 0) continue;
      if (code == 1) break;
      if (code == 0) {
        x = 0;
        ++y;
      } else if (code == 2) {
        x += next();
        y += next();
      } else {
        for (std::size_t index = 0, byte = 0; index < code; ++index) {
          if (bits_ == 8 || index % 2 == 0) byte = next();
          put(byte, index);
        }
        at += at % 2;
      }
    }
    request_.advance(out.size());
  }

  InputFile file_;
  Request& request_;
  std::uint64_t start_ = 0;
  std::uint64_t stride_ = 0;
  std::uint16_t bits_ = 0;
  bool bottom_up_ = true;
  bool in_runs_ = false;
  std::array<std::uint32_t, 3> masks_{0xff0000, 0xff00, 0xff};
};

}  // namespace

extern const Format bmp_format{"BMP", ".bmp", is_bmp, open_with<BmpReader>};

}  // namespace blobscope::io
