#include <gtest/gtest.h>

#include <tbb/task_arena.h>

#include <cmath>
#include <limits>
#include <map>
#include <numbers>
#include <random>

#include "engine/core/error.hpp"
#include "engine/measure/columns.hpp"
#include "engine/measure/contacts.hpp"
#include "engine/measure/labels_at.hpp"
#include "engine/measure/regrid.hpp"
#include "engine/pipeline/pipeline.hpp"
#include "tests/support/on_each_device.hpp"
#include "tests/support/patterns.hpp"

namespace blobscope::testing {
namespace {

using std::numbers::pi;

std::shared_ptr<Image> spaced(Image image, const Point& spacing, Unit unit = Unit::mm) {
  for (std::size_t axis = 0; axis < 3; ++axis) image.geometry.affine[axis][axis] = spacing[axis];
  image.geometry.unit = unit;
  return std::make_shared<Image>(std::move(image));
}

/// A mask of the points, in millimetres from the image's middle, that are inside.
template <class Inside>
std::shared_ptr<Image> solid(Shape shape, const Point& spacing, Inside inside) {
  const auto place = [&](int axis, std::int64_t index) {
    return (static_cast<double>(index) - static_cast<double>(shape[axis] - 1) / 2) * spacing[axis];
  };
  return spaced(
      draw(shape, [&](auto x, auto y, auto z) { return inside(place(0, x), place(1, y), place(2, z)); }),
      spacing);
}

class Measures : public OnEachDevice {
 protected:
  /// Every column of the first component, by name.
  static std::map<std::string, double> first_row(const std::shared_ptr<Image>& image,
                                                 Settings settings = {}) {
    settings.device = GetParam();
    const Result result = Pipeline(image, Use::once).run(settings);
    Measurements measurements(result, image, settings.refinement.intensity);
    std::map<std::string, double> row;
    for (const Column& column : columns_for(image->shape(), image->geometry)) {
      measurements.take(column.measure, result);
      EXPECT_TRUE(row.emplace(column.name, column.value(measurements, 0)).second) << column.name;
    }
    return row;
  }
};

TEST_P(Measures, ABallOfUnequalVoxelsIsRound) {
  const auto ball = first_row(solid({90, 60, 30}, {0.5, 0.8, 1.5},
                                    [](double x, double y, double z) { return std::hypot(x, y, z) <= 20; }));
  EXPECT_NEAR(ball.at("volume_mm3") / (4 * pi * 8000 / 3), 1, 0.005);
  EXPECT_NEAR(ball.at("surface_mm2") / (4 * pi * 400), 1, 0.01);
  EXPECT_NEAR(ball.at("sphericity"), 1, 0.01);
  for (const char* name : {"diameter_mm", "major_axis_mm", "middle_axis_mm", "minor_axis_mm"}) {
    EXPECT_NEAR(ball.at(name), 40, 0.2) << name;
  }
  EXPECT_EQ(ball.at("euler_number"), 1);
  EXPECT_EQ(ball.at("touches_border"), 0);
  EXPECT_DOUBLE_EQ(ball.at("centroid_z_mm"), 14.5 * 1.5);
}

TEST_P(Measures, ATiltedEllipseHasItsAxesAndPerimeter) {
  const auto ellipse = first_row(solid({300, 150}, {0.5, 1, 1}, [](double x, double y, double) {
    return std::hypot((0.8 * x + 0.6 * y) / 60, (0.6 * x - 0.8 * y) / 25) <= 1;
  }));
  EXPECT_NEAR(ellipse.at("major_axis_mm"), 120, 0.3);
  EXPECT_NEAR(ellipse.at("minor_axis_mm"), 50, 0.3);
  const double ramanujan = pi * (3 * 85 - std::sqrt((3 * 60 + 25) * (60 + 3 * 25)));
  // Four directions, unevenly spread, are exact for a disc only.
  EXPECT_NEAR(ellipse.at("perimeter_mm") / ramanujan, 1, 0.03);
}

TEST_P(Measures, TheEulerNumberCountsTunnelsAndCavities) {
  const auto torus = solid({40, 40, 15}, {1, 1, 1}, [](double x, double y, double z) {
    return std::hypot(std::hypot(x, y) - 12, z) <= 5;
  });
  const auto shell = solid({25, 25, 25}, {1, 1, 1}, [](double x, double y, double z) {
    return std::abs(std::hypot(x, y, z) - 8) <= 2;
  });
  for (const Connectivity connectivity : connectivities_for(3)) {
    EXPECT_EQ(first_row(torus, {.connectivity = connectivity}).at("euler_number"), 0);
    EXPECT_EQ(first_row(shell, {.connectivity = connectivity}).at("euler_number"), 2);
  }
  // A ring that only a corner closes.
  const auto ring = spaced(image_of<std::uint8_t>({3, 3}, {1, 1, 1, 1, 0, 1, 1, 1, 0}), {1, 1, 1});
  EXPECT_EQ(first_row(ring, {.connectivity = Connectivity::c8}).at("euler_number"), 0);
  EXPECT_EQ(first_row(ring, {.connectivity = Connectivity::c4}).at("euler_number"), 1);
}

TEST_P(Measures, IntensitiesComeFromTheOtherImageAndSkipNan) {
  const auto mask = spaced(image_of<std::uint8_t>({3, 1, 2}, {7, 7, 0, 7, 7, 0}), {2, 1, 3});
  mask->geometry.anatomical = true;
  mask->geometry.affine[0][3] = -10;
  const auto scan = std::make_shared<Image>(
      image_of<float>({3, 1, 2}, {std::numeric_limits<float>::quiet_NaN(), 4, 99, 5, -6, 99}));
  const auto row = first_row(mask, {.refinement = {.intensity = scan}});
  for (const auto& [name, expected] : std::map<std::string, double>{{"class", 7},
                                                                    {"mean", 1},
                                                                    {"min", -6},
                                                                    {"max", 5},
                                                                    {"peak", -6},
                                                                    {"peak_ras_x_mm", -8},
                                                                    {"peak_ras_z_mm", 3}}) {
    EXPECT_EQ(row.at(name), expected) << name;
  }
}

TEST_P(Measures, ContactsIncludeCornersAndNothingAcrossAnEdgeOfTheImage) {
  const auto image = std::make_shared<Image>(image_of<std::uint8_t>({4, 2, 2}, {1, 0, 0, 2,  //
                                                                                0, 0, 0, 3,  //
                                                                                0, 0, 0, 0,  //
                                                                                0, 4, 0, 0}));
  const Result result = Pipeline(image, Use::once).run({.join = Join::equal, .device = GetParam()});
  EXPECT_EQ(find_contacts(*result.labels), (std::vector<Contact>{{1, 4}, {2, 3}}));
}

TEST_P(Measures, PiecesAddUpTheSameOnAnyNumberOfThreads) {
  // Several pieces, which end within slices, and more components than a piece has slots.
  const auto image = spaced(Image(VoxelType::f32, {301, 211, 17}), {1, 2, 3});
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the test must repeat
  for (float& value : image->values<float>()) value = static_cast<float>(random() % 1000) / 7;
  const Result result =
      Pipeline(image, Use::once).run({.min = 95, .connectivity = Connectivity::c6, .device = GetParam()});
  const auto all_cells = [&](int threads) {
    Measurements measurements(result, image, nullptr);
    tbb::task_arena(threads).execute([&] { measurements.take({Measure::peak, Measure::surface}, result); });
    std::vector<double> cells;
    for (const Column& column : columns_for(image->shape(), image->geometry)) {
      for (std::size_t row = 0; column.name != "class" && row < result.count(); ++row)
        cells.push_back(column.value(measurements, row));
    }
    return cells;
  };
  EXPECT_TRUE(all_cells(1) == all_cells(tbb::task_arena::automatic));

  std::vector<std::uint32_t> labels(image->shape().voxels());
  result.labels->read(0, labels);
  std::vector<double> sums(result.count() + 1);
  std::vector<std::uint64_t> peaks(result.count() + 1, labels.size());
  const auto values = image->values<float>();
  for (std::size_t voxel = 0; voxel < labels.size(); ++voxel) {
    sums[labels[voxel]] += values[voxel];
    std::uint64_t& peak = peaks[labels[voxel]];
    if (peak == labels.size() || values[voxel] > values[peak]) peak = voxel;
  }
  const std::vector<Intensity> rows = measure_intensity(result, *image);
  const std::vector<std::uint32_t> at_peaks = labels_at(*result.labels, peaks);
  ASSERT_GT(rows.size(), 20'000);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    ASSERT_NEAR(rows[row].mean, sums[row + 1] / static_cast<double>((*result.table)[row].voxels), 1e-9);
    ASSERT_EQ(rows[row].peak_voxel, peaks[row + 1]);
    ASSERT_EQ(at_peaks[row + 1], row + 1);
  }
}

TEST_P(Measures, ShapesRunOnAcrossPieces) {
  const auto torus = first_row(solid({250, 230, 40}, {1, 1, 1}, [](double x, double y, double z) {
    return std::hypot(std::hypot(x, y) - 90, z) <= 18;
  }));
  EXPECT_EQ(torus.at("euler_number"), 0);
  EXPECT_NEAR(torus.at("surface_mm2") / (4 * pi * pi * 90 * 18), 1, 0.01);
}

BLOBSCOPE_ON_EACH_DEVICE(Measures);

TEST(Regrid, FollowsFlippedAndSwappedAxesAndOtherUnits) {
  const auto grid = spaced(image_of<std::uint8_t>({3, 2}, {0, 0, 0, 0, 0, 0}), {1, 2, 1});
  const auto image = spaced(image_of<std::int16_t>({2, 3}, {3, 6, 2, 5, 1, 4}), {1, 1, 1}, Unit::um);
  image->geometry.affine = {{{0, -1000, 0, 2000}, {2000, 0, 0, 0}, {0, 0, 1, 0}}};
  EXPECT_TRUE(
      std::ranges::equal(on_grid_of(*grid, image)->values<std::int16_t>(), std::array{1, 2, 3, 4, 5, 6}));
}

TEST(Regrid, RefusesAShiftOrAnotherShape) {
  const auto grid = spaced(spiral({5, 4, 3}), {1, 1, 1});
  const auto shifted = spaced(spiral({5, 4, 3}), {1, 1, 1});
  shifted->geometry.affine[1][3] = 0.5;
  EXPECT_THROW(on_grid_of(*grid, shifted), Error);
  EXPECT_THROW(on_grid_of(*grid, std::make_shared<Image>(spiral({4, 5, 3}))), Error);
  shifted->geometry.unit.reset();
  EXPECT_EQ(on_grid_of(*grid, shifted), shifted);
}

}  // namespace
}  // namespace blobscope::testing
