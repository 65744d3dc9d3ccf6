#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/core/component.hpp"
#include "engine/core/connectivity.hpp"
#include "engine/core/shape.hpp"

// An image that is too large to label at once is cut into blocks. The components of one block alone are its
// pieces. `link_seam` finds those that touch, and `merge_blocks` joins them.
namespace blobscope::blocks {

/// A part of an image, x first. `end` lies just outside.
struct Box {
  std::array<std::int64_t, 3> begin{};
  std::array<std::int64_t, 3> end{};

  Shape shape() const { return {end[0] - begin[0], end[1] - begin[1], end[2] - begin[2]}; }
  bool operator==(const Box&) const = default;
};

/// The two layers of voxels on either side of a block's lower face along `axis`. Where neighbours may be
/// diagonal, it reaches one voxel into the earlier blocks beside it, and so covers edges and corners.
struct Seam {
  int axis = 0;
  Box box{};
  /// Those that it runs through: 2, 4 or 8, rising. Of each it needs the face that lies across `axis`.
  std::vector<std::uint32_t> blocks{};
};

/// How an image is cut. Blocks are numbered from 0, x fastest.
class Grid {
 public:
  /// The blocks' lengths along each axis. Throws UsageError if one is below 1, or the image is too large.
  explicit Grid(const std::array<std::vector<std::int64_t>, 3>& lengths);
  /// Blocks of one shape, but for the last along each axis.
  Grid(Shape whole, Shape block);

  Shape whole() const { return {cuts_[0].back(), cuts_[1].back(), cuts_[2].back()}; }
  std::uint32_t size() const { return count(0) * count(1) * count(2); }
  Box box(std::uint32_t block) const;
  /// Up to three. Those of all blocks together hold every pair of neighbours that a cut parts.
  std::vector<Seam> seams(std::uint32_t block, Connectivity connectivity) const;

 private:
  using Place = std::array<std::uint32_t, 3>;

  std::uint32_t count(int axis) const { return static_cast<std::uint32_t>(cuts_[axis].size() - 1); }
  Place place_of(std::uint32_t block) const;

  std::array<std::vector<std::int64_t>, 3> cuts_;
};

/// Moves the table of a block, as `Labeler` gave it, into the coordinates of the whole image.
void place(std::span<Component> pieces, const Box& block, Shape whole);

}  // namespace blobscope::blocks
