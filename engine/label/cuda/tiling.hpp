#pragma once

#include <cstdint>

#include "engine/core/shared.hpp"
#include "engine/label/steps/bits.hpp"
#include "engine/label/steps/neighbour_rows.hpp"

namespace blobscope::cuda {

using Word = std::uint32_t;

/// A block takes a tile, and each of its threads one word, which is called its slot.
inline constexpr unsigned tile_slots = 256;

/// Where a word lies: `column` counts words along x.
struct Place {
  std::uint32_t column;
  std::uint32_t y;
  std::uint32_t z;
  std::uint32_t image;

  BLOBSCOPE_SHARED Place in(Row row) const { return {column, y + dy_of(row), z + dz_of(row), image}; }
};

/// How the images of a batch are cut into tiles, whose sides are powers of two.
struct Tiling {
  std::uint32_t width;
  std::uint32_t height;
  std::uint32_t depth;
  std::uint32_t batch;
  std::uint32_t row_words;
  /// The logarithms of a tile's sides, in words, rows and slices.
  unsigned x_shift;
  unsigned y_shift;
  unsigned z_shift;
  std::uint32_t tiles_x;
  std::uint32_t tiles_y;
  std::uint32_t tiles_z;

  BLOBSCOPE_SHARED std::uint32_t image_words() const { return row_words * height * depth; }
  BLOBSCOPE_SHARED std::uint32_t words() const { return image_words() * batch; }
  BLOBSCOPE_SHARED std::uint32_t tiles() const { return tiles_x * tiles_y * tiles_z * batch; }
  BLOBSCOPE_SHARED unsigned tile_words() const { return 1U << (x_shift + y_shift + z_shift); }

  BLOBSCOPE_SHARED bool contains(const Place& place) const {
    return place.column < row_words && place.y < height && place.z < depth;
  }

  BLOBSCOPE_SHARED std::uint32_t row_at(const Place& place) const {
    return (place.image * depth + place.z) * height + place.y;
  }

  BLOBSCOPE_SHARED std::uint32_t word_at(const Place& place) const {
    return row_at(place) * row_words + place.column;
  }

  BLOBSCOPE_SHARED std::uint64_t voxel_at(std::uint32_t row, std::uint32_t column, unsigned bit) const {
    return std::uint64_t{row} * width + column * word_bits<Word> + bit;
  }

  BLOBSCOPE_SHARED std::uint32_t tile_at(const Place& place) const {
    return ((place.image * tiles_z + (place.z >> z_shift)) * tiles_y + (place.y >> y_shift)) * tiles_x +
           (place.column >> x_shift);
  }

  BLOBSCOPE_SHARED Place origin_of_tile(std::uint32_t tile) const {
    const std::uint32_t row = tile / tiles_x;
    const std::uint32_t slice = row / tiles_y;
    return {tile % tiles_x << x_shift, row % tiles_y << y_shift, slice % tiles_z << z_shift, slice / tiles_z};
  }

  /// The place relative to its tile's origin.
  BLOBSCOPE_SHARED Place within_tile(const Place& place) const {
    return {low_bits(place.column, x_shift), low_bits(place.y, y_shift), low_bits(place.z, z_shift), 0};
  }

  BLOBSCOPE_SHARED unsigned slot_at(const Place& local) const {
    return (((local.z << y_shift) + local.y) << x_shift) + local.column;
  }

  BLOBSCOPE_SHARED Place place_of_slot(unsigned slot) const {
    return {low_bits(slot, x_shift), low_bits(slot >> x_shift, y_shift), slot >> (x_shift + y_shift), 0};
  }

  BLOBSCOPE_SHARED bool tile_contains(const Place& local) const {
    return local.y >> y_shift == 0 && local.z >> z_shift == 0;
  }

  BLOBSCOPE_SHARED static std::uint32_t low_bits(std::uint32_t value, unsigned count) {
    return value & ((1U << count) - 1);
  }
};

}  // namespace blobscope::cuda
