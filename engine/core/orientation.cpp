#include "engine/core/orientation.hpp"

#include <algorithm>

#include "engine/core/vectors.hpp"

namespace blobscope {

std::array<int, 3> nearest_axes(const Geometry& geometry) {
  const Point spacing = geometry.spacing();
  std::array axes{0, 1, 2};
  std::array best = axes;
  double best_fit = 0;
  do {
    Point along{};
    for (int row = 0; row < 3; ++row) along[row] = geometry.affine[row][axes[row]] / spacing[axes[row]];
    if (dot(along, along) > best_fit) {
      best_fit = dot(along, along);
      best = axes;
    }
  } while (std::ranges::next_permutation(axes).found);
  return best;
}

std::string orientation_of(const Geometry& geometry) {
  std::string code(3, '?');
  for (int row = 0; const int axis : nearest_axes(geometry)) {
    code[axis] = (geometry.affine[row][axis] < 0 ? "LPI" : "RAS")[row];
    ++row;
  }
  return code;
}

}  // namespace blobscope
