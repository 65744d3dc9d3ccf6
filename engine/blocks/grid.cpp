#include "engine/blocks/grid.hpp"

#include <tbb/parallel_for.h>

#include <format>

#include "engine/core/error.hpp"
#include "engine/label/label.hpp"

namespace blobscope::blocks {
namespace {

std::array<std::vector<std::int64_t>, 3> even_lengths(Shape whole, Shape block) {
  std::array<std::vector<std::int64_t>, 3> lengths;
  for (int axis = 0; axis < 3; ++axis) {
    for (std::int64_t left = whole[axis]; left > 0 && block[axis] > 0; left -= block[axis]) {
      lengths[axis].push_back(std::min(left, block[axis]));
    }
  }
  return lengths;
}

}  // namespace

Grid::Grid(const std::array<std::vector<std::int64_t>, 3>& lengths) {
  double blocks = 1;
  for (int axis = 0; axis < 3; ++axis) {
    if (lengths[axis].empty() || std::ranges::min(lengths[axis]) < 1) {
      throw UsageError("a block needs at least one voxel along each axis");
    }
    cuts_[axis] = {0};
    for (const std::int64_t length : lengths[axis]) {
      if (length > max_axis_length - cuts_[axis].back()) {
        throw UsageError(std::format("an axis has at most {} voxels", max_axis_length));
      }
      cuts_[axis].push_back(cuts_[axis].back() + length);
    }
    blocks *= count(axis);
  }
  if (blocks > UINT32_MAX) throw UsageError(std::format("an image has at most {} blocks", UINT32_MAX));
  require_measurable(whole());
}

Grid::Grid(Shape whole, Shape block) : Grid(even_lengths(whole, block)) {}

Grid::Place Grid::place_of(std::uint32_t block) const {
  if (block >= size()) throw UsageError(std::format("there is no block {} among {}", block, size()));
  return {block % count(0), block / count(0) % count(1), block / count(0) / count(1)};
}

Box Grid::box(std::uint32_t block) const {
  const Place at = place_of(block);
  Box box;
  for (int axis = 0; axis < 3; ++axis) {
    box.begin[axis] = cuts_[axis][at[axis]];
    box.end[axis] = cuts_[axis][at[axis] + 1];
  }
  return box;
}

std::vector<Seam> Grid::seams(std::uint32_t block, Connectivity connectivity) const {
  const Place last = place_of(block);
  std::vector<Seam> seams;
  for (int axis = 0; axis < 3; ++axis) {
    if (last[axis] == 0) continue;
    Seam& seam = seams.emplace_back(axis, box(block));
    seam.box.end[axis] = seam.box.begin[axis] + 1;
    Place first = last;
    for (int other = 0; other < 3; ++other) {
      if (last[other] == 0 || (other != axis && !is_neighbour(connectivity, 1, 1, 0))) continue;
      --first[other];
      --seam.box.begin[other];
    }
    for (std::uint32_t z = first[2]; z <= last[2]; ++z) {
      for (std::uint32_t y = first[1]; y <= last[1]; ++y) {
        for (std::uint32_t x = first[0]; x <= last[0]; ++x) {
          seam.blocks.push_back((z * count(1) + y) * count(0) + x);
        }
      }
    }
  }
  return seams;
}

void place(std::span<Component> pieces, const Box& block, Shape whole) {
  const Shape shape = block.shape();
  const auto start = (block.begin[2] * whole.y + block.begin[1]) * whole.x + block.begin[0];
  // A slab's voxels follow each other as they do in the image, which spares two divisions.
  const bool slab = shape.x == whole.x && (shape.y == whole.y || shape.z == 1);
  tbb::parallel_for(tbb::blocked_range<std::size_t>(0, pieces.size(), 1 << 14), [&](const auto& range) {
    for (Component& piece : pieces.subspan(range.begin(), range.size())) {
      auto first = static_cast<std::int64_t>(piece.first_voxel);
      if (!slab) {
        const std::int64_t row = first / shape.x;
        first = (row / shape.y * whole.y + row % shape.y) * whole.x + first % shape.x;
      }
      piece.first_voxel = static_cast<std::uint64_t>(start + first);
      for (unsigned axis = 0; axis < 3; ++axis) {
        const auto shift = static_cast<std::uint32_t>(block.begin[axis]);
        piece.sum[axis] += piece.voxels * shift;
        piece.min[axis] += shift;
        piece.max[axis] += shift;
      }
    }
  });
}

}  // namespace blobscope::blocks
