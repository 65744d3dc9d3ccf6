#include <gtest/gtest.h>

#include <numeric>
#include <random>
#include <set>

#include "engine/pipeline/pipeline.hpp"
#include "ui/model/colours.hpp"
#include "ui/model/row_order.hpp"
#include "ui/model/slice_plane.hpp"
#include "ui/model/value_scale.hpp"
#include "ui/render/grid.hpp"

namespace blobscope::ui {
namespace {

class Inheritance : public ::testing::Test {
 protected:
  /// Labels at the next threshold, and returns the swatch at each voxel, or -1.
  std::vector<int> step_to(Pipeline& pipeline, Value threshold) {
    const Result later = pipeline.run({.min = threshold});
    colours_ = inherit_colours(kin_of(result_ ? &*result_ : nullptr, later), colours_);
    result_ = later;
    std::vector<std::uint32_t> labels(later.labels->shape().voxels());
    later.labels->read(0, labels);
    std::vector<int> swatches(labels.size());
    std::ranges::transform(labels, swatches.begin(),
                           [&](std::uint32_t label) { return label == 0 ? -1 : colours_.swatches[label]; });
    return swatches;
  }

 private:
  std::optional<Result> result_;
  Colours colours_;
};

TEST_F(Inheritance, TheMainPartOfEveryMergeOrSplitKeepsItsColour) {
  // A fringe, a speck, a bridge and the main part, 20,000 times over.
  constexpr std::array<std::uint8_t, 8> cell{1, 3, 2, 3, 3, 3, 1, 0};
  const auto image = std::make_shared<Image>(VoxelType::u8, Shape{20'000 * 8, 1});
  for (std::size_t index = 0; auto& value : image->values<std::uint8_t>()) value = cell[index++ % 8];
  Pipeline pipeline(image, Use::repeatedly);
  const std::vector<int> first = step_to(pipeline, 3);
  EXPECT_EQ(std::set(first.begin(), first.end()).size(), 1 + swatch_count);
  for (const int threshold : {2, 1, 3, 1, 2, 3}) {
    const std::vector<int> swatches = step_to(pipeline, threshold);
    int alike = 0;
    for (std::size_t start = 0; start < first.size(); start += 8) {
      ASSERT_EQ(swatches[start + 4], first[start + 4]) << start << " at " << threshold;
      alike += swatches[start + 1] == swatches[start + 4] ? 1 : 0;
    }
    EXPECT_TRUE(threshold < 3 || alike < 200) << "the specks split off with colours of their own";
  }
}

TEST(RowOrder, AgreesWithAStableSortOnTheFirstPageAndBeyond) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the test must repeat
  std::vector<double> keys(5000);
  for (double& key : keys) key = static_cast<double>(random() % 100);
  std::vector<std::size_t> expected(keys.size());
  std::iota(expected.begin(), expected.end(), 0);
  std::ranges::stable_sort(expected, {}, [&](std::size_t index) { return keys[index]; });

  RowOrder order;
  order.reset(keys.size(), [&](std::size_t index) { return keys[index]; });
  for (std::size_t position = 0; position < keys.size(); ++position) {
    ASSERT_EQ(order.position_of(expected[position]), position);
    ASSERT_EQ(order.index_at(position), expected[position]);
  }
}

TEST(SlicePlane, FollowsTheAnatomyOfASagittalScan) {
  // x runs to the back, y to the feet and z to the right, a little askew.
  const Geometry geometry{{{{0.1, 0, 3, 0}, {-1, 0.1, 0, 0}, {0, -1, 0.2, 0}}}, Unit::mm, true};
  const SlicePlane axial = slice_plane(geometry, Pane::axial);
  EXPECT_EQ(axial.normal, 1);
  EXPECT_EQ(std::pair(axial.right.axis, axial.right.reversed), std::pair(2, true));
  EXPECT_EQ(std::pair(axial.down.axis, axial.down.reversed), std::pair(0, false));
  EXPECT_EQ(pane_of_picture(geometry), Pane::sagittal);
}

TEST(ValueScale, DraggedValuesAreThoseThatCanBeTyped) {
  const ValueScale scale{-7.94, 7.94, false};
  EXPECT_EQ(scale.value_at(0.6953), parse_value("3.1"));
}

TEST(Grid, IsReducedOnlyAsFarAsTheLimitsDemand) {
  EXPECT_FALSE(grid_within({2048, 512, 512}, 2048, 1 << 30).is_reduced());
  EXPECT_EQ(grid_within({2049, 10, 10}, 2048, 1 << 30).size(), (Voxel{1025, 10, 10}));
  EXPECT_EQ(grid_within({2048, 2048, 2048}, 2048, 1 << 30).step, (Voxel{2, 2, 2}));
}

}  // namespace
}  // namespace blobscope::ui
