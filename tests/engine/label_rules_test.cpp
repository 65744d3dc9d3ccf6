#include <limits>

#include "tests/engine/label_fixture.hpp"
#include "tests/support/staged_job.hpp"

namespace blobscope::testing {
namespace {

constexpr std::array shapes{Shape{96, 9, 1}, Shape{67, 5, 4}};

Value lowest_of(VoxelType type) {
  return visit_voxel_type(type, []<class T>(T) -> Value { return std::numeric_limits<T>::lowest(); });
}

Value highest_of(VoxelType type) {
  return visit_voxel_type(type, []<class T>(T) -> Value { return std::numeric_limits<T>::max(); });
}

/// Small values, and those at the ends of the type's range, where differences would wrap around.
std::vector<Value> palette_of(VoxelType type) {
  const Value lowest = lowest_of(type);
  const Value highest = highest_of(type);
  std::vector<Value> palette{0, 0, 1, 2, 3, 5, 8, lowest, lowest + 1, highest - 1, highest};
  if (lowest < 0) palette.insert(palette.end(), {-1, -2, -5});
  if (is_float(type)) {
    constexpr Value infinity = std::numeric_limits<Value>::infinity();
    palette.insert(palette.end(), {-0.0L, 2.5, infinity, -infinity, std::numeric_limits<Value>::quiet_NaN()});
  }
  return palette;
}

class LabelRules : public Label {
 protected:
  void expect_agreement(VoxelType type, int channels, std::initializer_list<Rule> rules) {
    for (const Shape shape : shapes) {
      const Image image = patches(type, shape, channels, palette_of(type), random);
      for (const Rule& rule : rules) EXPECT_TRUE(agrees(image, rule));
    }
  }

  std::vector<std::uint32_t> labels_of(const Image& image, const Rule& rule) {
    StagedJob staged(GetParam(), image, image.view());
    staged.job.rule = rule;
    return staged.run(labeler()).labels;
  }
};

BLOBSCOPE_ON_EACH_DEVICE(LabelRules);

TEST_P(LabelRules, RangeInEveryType) {
  for (const VoxelType type : all_voxel_types) {
    expect_agreement(type, 1,
                     {{},
                      {.min = 2},
                      {.max = 2},
                      {.min = 0.5, .max = 4.5},
                      {.min = 1.25, .max = 1.75},
                      {.min = -2, .max = 3, .invert = true},
                      {.min = highest_of(type)},
                      {.max = lowest_of(type)},
                      {.min = highest_of(type) * 2},
                      {.min = lowest_of(type) * 2 - 1}});
  }
}

TEST_P(LabelRules, TwoSidedInEveryType) {
  for (const VoxelType type : all_voxel_types) {
    expect_agreement(type, 1,
                     {{.min = 2, .two_sided = true},
                      {.min = 1, .max = 3, .two_sided = true},
                      {.min = 2, .invert = true, .two_sided = true}});
  }
}

TEST_P(LabelRules, EqualInEveryType) {
  for (const VoxelType type : all_voxel_types) {
    expect_agreement(type, 1, {equal_values, {.join = Join::equal, .invert = true}});
    for (const int channels : {2, 3, 4}) expect_agreement(type, channels, {equal_values});
  }
}

TEST_P(LabelRules, DifferenceInEveryType) {
  constexpr Join join = Join::difference;
  for (const VoxelType type : all_voxel_types) {
    const Value span = is_float(type) ? highest_of(type) : highest_of(type) - lowest_of(type);
    for (const int channels : {1, 3, 4}) {
      std::vector<Tolerance> each{{1, 3}, {5, 0}, {2, 2}, {0, 8}};
      each.resize(channels);
      expect_agreement(type, channels,
                       {{.join = join, .tolerances = {{0, 0}}},
                        {.join = join, .tolerances = {{1, 1}}},
                        {.join = join, .tolerances = {{0.5, 2.5}}},
                        {.join = join, .tolerances = each},
                        {.join = join, .tolerances = {{span - 1, span - 1}}},
                        {.join = join, .tolerances = {{span, span}}},
                        {.join = join, .min = 1.0625, .max = 6.0625, .tolerances = {{2, 2}}}});
    }
  }
}

TEST_P(LabelRules, ColorInEveryType) {
  constexpr Join join = Join::color;
  for (const VoxelType type : all_voxel_types) {
    const Value large = highest_of(type) / (size_of(type) == 8 || is_float(type) ? 4 : 0.5L);
    for (const int channels : {1, 3, 4}) {
      expect_agreement(type, channels,
                       {{.join = join, .tolerances = {{0, 0}}},
                        {.join = join, .tolerances = {{0, 4}}},
                        {.join = join, .tolerances = {{0, large}}},
                        {.join = join, .min = 1.0625, .invert = true, .tolerances = {{0, 3}}}});
    }
  }
}

TEST_P(LabelRules, JoinsChainAcrossTiles) {
  const std::vector<Value> steps{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
  const Rule rule{.join = Join::difference, .tolerances = {{1, 1}}};
  for (const Shape shape : {Shape{555, 141}, Shape{141, 37, 19}}) {
    EXPECT_TRUE(agrees(patches(VoxelType::u8, shape, 1, steps, random), rule));
    EXPECT_TRUE(agrees(draw(shape, [&](auto...) { return random() % (shape.z > 1 ? 30 : 8); }), rule));
    EXPECT_TRUE(agrees(patches(VoxelType::u16, shape, 1, steps, random), equal_values));
    EXPECT_TRUE(agrees(draw(shape, [&](auto...) { return random() % 4; }), equal_values));
  }
}

TEST_P(LabelRules, TilesCrowdedWithSmallComponents) {
  // Shapes of one tile, of one along some axes, and of several with ragged ends.
  for (const Shape shape : {Shape{128, 64}, Shape{100, 150}, Shape{1100, 7}, Shape{270, 131},
                            Shape{64, 16, 20}, Shape{133, 35, 8}, Shape{130, 33, 17}}) {
    const int values = shape.z > 1 ? 12 : 5;
    const Image images = draw({shape.x, shape.y, 2 * shape.z}, [&](auto...) { return random() % values; });
    EXPECT_TRUE(agrees(images, equal_values, {images.bytes().data(), VoxelType::u8, shape, 1, 2}));
  }
}

TEST_P(LabelRules, ColourImagesSpanManyStrips) {
  const std::vector<Value> values{0, 1, 2, 3, 255};
  for (const Shape shape : {Shape{300, 75}, Shape{40, 35, 3}}) {
    const Image image = patches(VoxelType::u8, shape, 3, values, random);
    EXPECT_TRUE(agrees(image, {.join = Join::difference, .tolerances = {{0, 1}}}));
    EXPECT_TRUE(agrees(image, {.join = Join::color, .tolerances = {{0, 2}}}));
  }
}

TEST_P(LabelRules, ComparesInTheImagesOwnType) {
  using Labels = std::vector<std::uint32_t>;
  const Image wide = image_of<std::int32_t>({2}, {16777216, 16777217});
  EXPECT_EQ(labels_of(wide, equal_values), (Labels{1, 2}));
  EXPECT_EQ(labels_of(wide, {.min = 16777217}), (Labels{0, 1}));
  EXPECT_EQ(labels_of(image_of<float>({2}, {0.7F, 0.6F}), {.min = 0.7}), (Labels{1, 0}));
  EXPECT_EQ(labels_of(image_of<std::uint8_t>({4}, {0, 255, 254, 253}),
                      {.join = Join::difference, .tolerances = {{1, 1}}}),
            (Labels{1, 2, 2, 2}));
}

}  // namespace
}  // namespace blobscope::testing
