#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/core/voxel_type.hpp"

namespace blobscope::io {

// Steps that turn a file's stored samples into an image's values.

/// value = stored * slope + intercept.
struct Scaling {
  double slope = 1;
  double intercept = 0;

  bool operator==(const Scaling&) const = default;
};

/// The narrowest type that keeps stored values of `bits` bits apart under each of the scalings.
VoxelType scaled_type(VoxelType stored, int bits, std::span<const Scaling> scalings);

/// `type` is what `scaled_type` chose.
void scale(std::span<const std::byte> stored, VoxelType stored_type, Scaling scaling, VoxelType type,
           std::byte* out);

void swap_bytes(std::span<std::byte> samples, std::size_t sample_bytes);

/// Turns 16-bit floats into 32-bit ones.
void widen_halves(std::span<const std::byte> halves, std::byte* out);

/// Turns `count` samples of 1 to 16 bits, most significant bit first, into unsigned ones of `out_bytes`.
void unpack_bits(const std::byte* packed, int bits, std::size_t count, std::size_t out_bytes, std::byte* out);

/// Copies `count` items of `item_bytes`, with a step of its own, in bytes, on each side.
void copy_strided(const std::byte* from, std::ptrdiff_t from_step, std::byte* to, std::ptrdiff_t to_step,
                  std::size_t item_bytes, std::size_t count);

}  // namespace blobscope::io
