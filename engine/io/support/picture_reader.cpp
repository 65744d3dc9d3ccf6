#include "engine/io/support/picture_reader.hpp"

#include "engine/io/support/bytes.hpp"
#include "engine/io/support/samples.hpp"

namespace blobscope::io {
namespace {

/// 1 to 8. Damaged EXIF data leaves the picture as stored, as it does in viewers.
int orientation_in(std::string_view exif) {
  constexpr std::uint16_t orientation_tag = 0x112;
  constexpr std::size_t entry_bytes = 12;
  if (exif.size() < 8) return 1;
  const bool big_endian = exif.starts_with("MM");
  const auto word = [&](std::size_t offset) { return number_at<std::uint16_t>(exif, offset, big_endian); };
  const std::size_t directory = number_at<std::uint32_t>(exif, 4, big_endian);
  for (std::size_t index = 0, entry = directory + 2;
       entry + entry_bytes <= exif.size() && index < word(directory); ++index, entry += entry_bytes) {
    if (word(entry) == orientation_tag && word(entry + 8) >= 1 && word(entry + 8) <= 8)
      return word(entry + 8);
  }
  return 1;
}

/// Where the stored pixels belong in the upright picture.
struct Placement {
  Placement(int orientation, Shape upright, std::int64_t pixel_bytes, std::byte* out)
      : width(orientation >= 5 ? upright.y : upright.x),
        height(upright.voxels() / width),
        pixel(pixel_bytes),
        corner(out),
        right(pixel),
        down(upright.x * pixel) {
    const auto mirror = [&](std::int64_t& step, std::int64_t length) {
      corner += (length - 1) * step;
      step = -step;
    };
    if (orientation % 4 >= 2) mirror(right, upright.x);
    if (orientation == 3 || orientation == 4 || orientation >= 7) mirror(down, upright.y);
    if (orientation >= 5) std::swap(right, down);
  }

  /// Copies stored rows from `first` on into their places, or with `fetch`, back. The band's pixels are
  /// `step` bytes apart.
  void exchange(std::byte* band, std::int64_t step, std::int64_t first, std::int64_t rows, bool fetch) const {
    const auto copy = [&](std::int64_t x, std::int64_t y, std::int64_t in_band, std::int64_t in_place,
                          std::int64_t count) {
      std::byte* stored = band + (y * width + x) * step;
      std::byte* placed = corner + x * right + (first + y) * down;
      fetch ? copy_strided(placed, in_place, stored, in_band, pixel, count)
            : copy_strided(stored, in_band, placed, in_place, pixel, count);
    };
    // Along the upright rows, since only the band fits the cache.
    if (std::abs(right) == pixel) {
      for (std::int64_t y = 0; y < rows; ++y) copy(0, y, step, right, width);
    } else {
      for (std::int64_t x = 0; x < width; ++x) copy(x, 0, width * step, down, rows);
    }
  }

  /// As stored.
  std::int64_t width;
  std::int64_t height;
  std::int64_t pixel;
  /// The place of the first stored pixel, and the steps from there to its stored neighbours'.
  std::byte* corner;
  std::int64_t right;
  std::int64_t down;
};

}  // namespace

void PictureReader::set_shape(std::int64_t width, std::int64_t height, std::string_view exif) {
  orientation_ = orientation_in(exif);
  image.shape = orientation_ >= 5 ? Shape{height, width} : Shape{width, height};
}

void PictureReader::keep_colour(std::int64_t colour) {
  colour_ = colour;
  image.channels = 1;
}

void PictureReader::read(std::int64_t /*first_slice*/, std::span<std::byte> out) {
  const Placement place(orientation_, image.shape, static_cast<std::int64_t>(pixel_bytes()), out.data());
  const std::int64_t step = (colour_ ? 3 : 1) * place.pixel;
  const std::int64_t row_bytes = place.width * step;
  const std::int64_t band_rows = std::clamp<std::int64_t>(place.height / 16, 1, 32);
  const bool moved = orientation_ != 1 || colour_;
  HostArray<std::byte> band(moved ? band_rows * row_bytes : 0);
  for (int pass = 1, passes = start(row_bytes); pass <= passes; ++pass) {
    for (std::int64_t first = 0; first < place.height; first += band_rows) {
      const std::int64_t rows = std::min(band_rows, place.height - first);
      std::byte* const to = moved ? band.data() : out.data() + first * row_bytes;
      std::byte* const kept = to + colour_.value_or(0) * place.pixel;
      if (moved && pass > 1) place.exchange(kept, step, first, rows, true);
      for (std::int64_t row = 0; row < rows; ++row) decode_row(to + row * row_bytes);
      if (moved) place.exchange(kept, step, first, rows, false);
      request_.advance(pass == passes ? rows * place.width * place.pixel : 0);
    }
  }
  finish();
}

}  // namespace blobscope::io
