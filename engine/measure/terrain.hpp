#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "engine/core/connectivity.hpp"
#include "engine/core/shape.hpp"
#include "engine/core/shared.hpp"
#include "engine/measure/neighbours.hpp"

// What the count curve's two back ends share. They see the image as a terrain, whose heights are its bins.
namespace blobscope::terrain {

/// Level 0 is never kept.
using Level = std::uint16_t;
using Index = std::uint32_t;
inline constexpr std::size_t level_count = 1 << 16;

/// Bins count from the end that is kept longest. With all 65,536 in use, the first falls on level 0.
struct Scale {
  double low;
  double bin_width;
  std::size_t bins;
  bool below;

  BLOBSCOPE_SHARED Level level_of_bin(std::size_t bin) const {
    return static_cast<Level>((below ? bins - 1 - bin : bin) + (bins < level_count ? 1 : 0));
  }

  BLOBSCOPE_SHARED Level level_of(double value) const {
    const double bin = (value - low) / bin_width;
    if (std::isnan(bin)) return 0;
    return level_of_bin(static_cast<std::size_t>(std::clamp(bin, 0.0, static_cast<double>(bins - 1))));
  }
};

/// The levels lie within a margin of one voxel at level 0, so that no neighbour needs a test.
struct Layout {
  Shape shape;
  /// From a voxel to its earlier neighbours.
  std::array<std::int32_t, earlier_neighbours.size()> steps{};
  int step_count = 0;

  Layout(Shape image, Connectivity connectivity) : shape(image) {
    for (const auto [x, y, z] : earlier_neighbours) {
      if (!is_neighbour(connectivity, x, y, z) || (z < 0 && shape.z == 1)) continue;
      steps[step_count++] = static_cast<std::int32_t>((z * (shape.y + 2) + y) * (shape.x + 2) + x);
    }
  }

  static std::int64_t size_of(Shape shape) {
    return (shape.x + 2) * (shape.y + 2) * (shape.z > 1 ? shape.z + 2 : 1);
  }

  BLOBSCOPE_SHARED std::int64_t row_start(std::int64_t row) const {
    const std::int64_t z = row / shape.y + (shape.z > 1 ? 1 : 0);
    return (z * (shape.y + 2) + row % shape.y + 1) * (shape.x + 2) + 1;
  }

  /// The highest of a voxel and its neighbours. Among equals it is the earliest, so no climb runs in a
  /// circle.
  BLOBSCOPE_SHARED Index uphill(const Level* levels, std::int64_t voxel) const {
    const auto height = [&](std::int64_t at) {
      return std::uint64_t{levels[at]} << 32 | ~static_cast<Index>(at);
    };
    std::uint64_t best = height(voxel);
    for (int step = 0; step < step_count; ++step) {
      best = std::max(best, std::max(height(voxel + steps[step]), height(voxel - steps[step])));
    }
    return ~static_cast<Index>(best);
  }

  /// Calls `visit(own hill, other hill, level)` where a voxel meets an earlier neighbour on another hill.
  template <class Visit>
  BLOBSCOPE_SHARED void for_each_pass(const Level* levels, const Index* hills, std::int64_t voxel,
                                      const Visit& visit) const {
    const Level level = levels[voxel];
    if (level == 0) return;
    const Index hill = hills[voxel];
    for (int step = 0; step < step_count; ++step) {
      const std::int64_t other = voxel + steps[step];
      if (hills[other] != hill && levels[other] != 0)
        visit(hill, hills[other], std::min(level, levels[other]));
    }
  }
};

}  // namespace blobscope::terrain
