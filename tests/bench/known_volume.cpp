#include "tests/bench/known_volume.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <format>

#include "engine/core/error.hpp"
#include "tests/support/flood_fill.hpp"
#include "tests/support/patterns.hpp"

namespace blobscope::bench {
namespace {

constexpr std::int64_t period = KnownVolume::cell_side;
constexpr Shape cell_shape{period, period, period};

Image make_cell(int grain) {
  testing::Random random(2048);  // NOLINT(bugprone-random-generator-seed): every run takes the same volume
  const Image cubes = testing::noise(cell_shape, 0.3, grain, random);
  return testing::draw(cell_shape, [&](std::int64_t x, std::int64_t y, std::int64_t z) -> int {
    if (std::ranges::count(std::array{x, y, z}, 0) >= 2) return 1;
    if (std::min({x, y, z}) < 2 || std::max({x, y, z}) == period - 1) return 0;
    return cubes.values<std::uint8_t>()[((z - 1) * period + y - 1) * period + x - 1];
  });
}

void require(bool holds, std::string_view what) {
  if (!holds) throw Error(std::format("wrong {}", what));
}

}  // namespace

KnownVolume::KnownVolume(std::int64_t side, int grain)
    : image(std::make_shared<Image>(VoxelType::u8, Shape{side, side, side})), cell_(make_cell(grain)) {
  tbb::parallel_for(std::int64_t{0}, side * side, [&](std::int64_t row) {
    const auto from = cell_.bytes().subspan((row / side % period * period + row % period) * period, period);
    for (std::int64_t x = 0; x < side; x += period) std::ranges::copy(from, &image->bytes()[row * side + x]);
  });
}

void KnownVolume::check(const LabelVolume& labels, const ComponentTable& table,
                        Connectivity connectivity) const {
  const testing::Labeling cell = testing::flood_fill(cell_.view(), {.min = 1}, connectivity);
  const auto side = static_cast<std::uint64_t>(image->shape().x);
  const std::uint64_t cells = image->shape().voxels() / cell_shape.voxels();
  require(table.size() == cells * (cell.table.size() - 1) + 1, "count");
  require(std::ranges::adjacent_find(table, std::greater_equal{}, &Component::first_voxel) == table.end(),
          "order");
  require(table[0].voxels == cells * cell.table[0].voxels, "frame");

  const auto expected_row = [&](std::uint32_t label, std::array<std::uint64_t, 3> origin) {
    Component row = cell.table[label - 1];
    const std::uint64_t first = row.first_voxel;
    row.first_voxel =
        ((origin[2] + first / period / period) * side + origin[1] + first / period % period) * side +
        origin[0] + first % period;
    for (unsigned axis = 0; axis < 3; ++axis) {
      row.sum[axis] += row.voxels * origin[axis];
      row.min[axis] += origin[axis];
      row.max[axis] += origin[axis];
    }
    return row;
  };
  tbb::parallel_for(std::uint64_t{0}, side, [&](std::uint64_t z) {
    thread_local HostArray<std::uint32_t> slice;
    slice.reset(side * side);
    labels.read(static_cast<std::int64_t>(z * side * side), slice);
    for (std::uint64_t start = 0; start < slice.size(); start += period) {
      const std::uint64_t y = start / side;
      const std::uint32_t* own = &cell.labels[(z % period * period + y % period) * period];
      const std::uint32_t* found = &slice[start];
      for (std::int64_t x = 0; x < period; ++x) {
        if (x > 0 && own[x] == own[x - 1] && found[x] == found[x - 1]) continue;
        require(own[x] <= 1 ? found[x] == own[x]
                            : found[x] - 1 < table.size() &&
                                  table[found[x] - 1] ==
                                      expected_row(own[x], {start % side, y - y % period, z - z % period}),
                "label or row");
      }
    }
  });
}

}  // namespace blobscope::bench
