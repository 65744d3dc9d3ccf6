#pragma once

#include <array>

namespace blobscope {

struct Offset {
  int x;
  int y;
  int z;
};

/// The half of a voxel's neighbours that are stored before it. The last four lie in its own slice.
inline constexpr auto earlier_neighbours = [] {
  std::array<Offset, 13> offsets{};
  for (int index = 0; index < 13; ++index) offsets[index] = {index % 3 - 1, index / 3 % 3 - 1, index / 9 - 1};
  return offsets;
}();

}  // namespace blobscope
