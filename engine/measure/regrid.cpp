#include "engine/measure/regrid.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <format>

#include "engine/core/error.hpp"

namespace blobscope {
namespace {

/// For each axis of the grid, the image's axis that runs along it.
struct Turn {
  std::array<int, 3> axes{0, 1, 2};
  /// A bit for each axis of the grid.
  unsigned flips = 0;

  bool flipped(int axis) const { return (flips >> axis & 1) != 0; }
  bool operator==(const Turn&) const = default;
};

/// Corners decide, as the distance between two affine maps is largest there.
bool fits(const Image& grid, const Image& image, const Turn& turn) {
  // Of the finest spacing. Headers round their numbers.
  constexpr double slack = 0.05;
  for (int axis = 0; axis < 3; ++axis) {
    if (grid.shape()[axis] != image.shape()[turn.axes[axis]]) return false;
  }
  if (!grid.geometry.unit || !image.geometry.unit)
    return turn.flips == 0 && std::ranges::is_sorted(turn.axes);

  const double factor = millimetres_per(*image.geometry.unit) / millimetres_per(*grid.geometry.unit);
  const Point spacing = grid.geometry.spacing();
  const double finest = *std::min_element(spacing.begin(), spacing.begin() + grid.shape().dimensions());
  for (unsigned corner = 0; corner < 8; ++corner) {
    Point in_grid{};
    Point in_image{};
    for (int axis = 0; axis < 3; ++axis) {
      const auto last = static_cast<double>(grid.shape()[axis] - 1);
      in_grid[axis] = (corner >> axis & 1) != 0 ? last : 0;
      in_image[turn.axes[axis]] = turn.flipped(axis) ? last - in_grid[axis] : in_grid[axis];
    }
    const Point a = grid.geometry.position_of(in_grid);
    const Point b = image.geometry.position_of(in_image);
    if (std::hypot(a[0] - factor * b[0], a[1] - factor * b[1], a[2] - factor * b[2]) > slack * finest)
      return false;
  }
  return true;
}

std::shared_ptr<Image> turned(const Image& grid, const Image& image, const Turn& turn) {
  const Shape shape = grid.shape();
  auto copy = std::make_shared<Image>(image.type(), shape, image.channels());
  copy->geometry = grid.geometry;
  copy->min_is_white = image.min_is_white;

  const auto bytes = static_cast<std::int64_t>(size_of(image.type())) * image.channels();
  const std::array strides{bytes, bytes * image.shape().x, bytes * image.shape().x * image.shape().y};
  const auto offset = [&](int axis, std::int64_t index) {
    return strides[turn.axes[axis]] * (turn.flipped(axis) ? shape[axis] - 1 - index : index);
  };
  tbb::parallel_for(std::int64_t{0}, shape.y * shape.z, [&](std::int64_t row) {
    const std::byte* from = image.bytes().data() + offset(1, row % shape.y) + offset(2, row / shape.y);
    std::byte* to = copy->bytes().data() + row * shape.x * bytes;
    for (std::int64_t x = 0; x < shape.x; ++x) std::memcpy(to + x * bytes, from + offset(0, x), bytes);
  });
  return copy;
}

std::string grid_in_words(const Image& image) {
  const auto [x, y, z] = image.shape();
  std::string shape = z > 1 ? std::format("{}x{}x{} voxels", x, y, z) : std::format("{}x{} pixels", x, y);
  if (!image.geometry.unit) return shape;
  const Point spacing = image.geometry.spacing();
  const Point first = image.geometry.position_of({});
  return std::format("{} of {:g}x{:g}{} {} from ({:g}, {:g}, {:g})", shape, spacing[0], spacing[1],
                     z > 1 ? std::format("x{:g}", spacing[2]) : "", name_of(*image.geometry.unit), first[0],
                     first[1], first[2]);
}

Turn turn_for(const Image& grid, const Image& image) {
  Turn turn;
  do {
    for (turn.flips = 0; turn.flips < 8; ++turn.flips) {
      if (fits(grid, image, turn)) return turn;
    }
  } while (std::ranges::next_permutation(turn.axes).found);
  throw Error(std::format("its voxels do not lie on those of the labeled image: it has {}, and that has {}",
                          grid_in_words(image), grid_in_words(grid)));
}

}  // namespace

bool needs_turning(const Image& grid, const Image& image) { return turn_for(grid, image) != Turn{}; }

std::shared_ptr<Image> on_grid_of(const Image& grid, std::shared_ptr<Image> image) {
  const Turn turn = turn_for(grid, *image);
  return turn == Turn{} ? std::move(image) : turned(grid, *image, turn);
}

}  // namespace blobscope
