#include <gmock/gmock.h>
#include <hwy/targets.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "engine/core/error.hpp"
#include "tests/engine/label_fixture.hpp"
#include "tests/support/flood_fill.hpp"
#include "tests/support/staged_job.hpp"

namespace blobscope::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

const Rule similar{.join = Join::difference, .tolerances = {{1, 1}}};
constexpr std::array<Value, 5> few_values{0, 0, 1, 2, 4};

TEST_P(Label, StridedViews) {
  const Image image = patches(VoxelType::u16, {96, 20, 10}, 1, few_values, random);
  const std::uint16_t* first = image.values<std::uint16_t>().data();
  const auto view = [&](std::int64_t offset, Shape shape, Strides strides) {
    return ImageView{first + offset, VoxelType::u16, shape, 1, 1, strides};
  };
  for (const Rule& rule : {nonzero, equal_values, similar}) {
    EXPECT_TRUE(agrees(image, rule, view(97, {70, 18, 9}, {1, 1, 96, 1920, 0}))) << "cropped";
    EXPECT_TRUE(agrees(image, rule, view(0, {64, 18, 9}, {1, 1, 96, 1920, 0}))) << "cropped, aligned";
    EXPECT_TRUE(agrees(image, rule, view(0, {10, 20, 96}, {1, 1920, 96, 1, 0}))) << "transposed";
    EXPECT_TRUE(agrees(image, rule, view(19199, {48, 20, 10}, {1, -2, -96, -1920, 0}))) << "reversed";
    EXPECT_TRUE(agrees(image, rule, view(0, {96, 20, 3}, {1, 1, 96, 0, 0}))) << "broadcast";
  }
  EXPECT_TRUE(agrees(image, similar, {first, VoxelType::u16, {96, 20}, 3, 1, {1920, 1, 96, 0, 0}}))
      << "planar";
}

TEST_P(Label, BatchesNumberEachImageFromOne) {
  for (const Shape shape : {Shape{70, 33}, Shape{5, 3}, Shape{40, 9, 5}}) {
    constexpr std::int64_t batch = 7;
    const Image images = patches(VoxelType::u8, {shape.x, shape.y, shape.z * batch}, 1, few_values, random);
    for (const Rule& rule : {nonzero, equal_values, similar}) {
      EXPECT_TRUE(agrees(images, rule, {images.bytes().data(), VoxelType::u8, shape, 1, batch}));
    }
  }
}

TEST_P(Label, BatchesCanBeNumberedThrough) {
  constexpr Shape shape{70, 33};
  const Image images = noise({shape.x, shape.y, 5}, 0.4, 1, random);
  const ImageView view{images.bytes().data(), VoxelType::u8, shape, 1, 5};
  Labeling expected = flood_fill(view, nonzero, Connectivity::c8);
  auto label = expected.labels.begin();
  for (std::uint32_t before = 0; const std::uint32_t count : expected.counts) {
    for (const auto end = label + shape.voxels(); label < end; ++label) *label += *label != 0 ? before : 0;
    before += count;
  }
  StagedJob staged(GetParam(), images, view);
  staged.job.rule = nonzero;
  staged.job.number_through = staged.job.measure = true;
  staged.job.tile = Shape{32, 4, 1};
  for (const Algorithm algorithm : {Algorithm::runs, algorithm_named("buf")}) {
    EXPECT_TRUE(staged.run(labeler(algorithm)) == expected) << name_of(algorithm);
  }
}

TEST_P(Label, ImagesLargerThanTheCaches) {
  EXPECT_TRUE(agrees(noise({2048, 1100}, 0.5, 2, random), nonzero));
  EXPECT_TRUE(agrees(noise({2051, 1100}, 0.6, 5, random), nonzero));
  EXPECT_TRUE(agrees(noise({200, 110, 100}, 0.15, 2, random), equal_values));
}

TEST_P(Label, ThreadsThatRaceAlwaysAgree) {
  // Near percolation, small tiles leave long paths for many threads to unite at once.
  const bool on_gpu = GetParam() == Device::cuda;
  const std::int64_t side = on_gpu ? 256 : 64;
  const Image image = noise({side, side, side}, 0.31, 1, random);
  const std::size_t count = flood_fill(image.view(), nonzero, Connectivity::c6).table.size();
  StagedJob staged(GetParam(), image, image.view());
  staged.job.rule = nonzero;
  staged.job.connectivity = Connectivity::c6;
  for (int repeat = 0; repeat < (on_gpu ? 2000 : 50); ++repeat) {
    staged.job.tile = repeat % 2 == 0 ? std::nullopt : std::optional(Shape{32, 4, 2});
    ASSERT_EQ(labeler().label(staged.job), count) << "repeat " << repeat;
  }
}

TEST_P(Label, RepeatsGiveIdenticalLabelsAndTables) {
  const bool on_gpu = GetParam() == Device::cuda;
  const std::int64_t side = on_gpu ? 128 : 32;
  const Shape square{8 * side, 8 * side};
  const Image photo = draw(square, [&](auto...) { return random() % 8; });
  const Image volume = noise({side, side, side}, 0.31, 1, random);
  const Image sparse = noise({side, side, side}, 0.1, 1, random);
  const Image path = spiral(square);
  // Each lies near percolation, or is one long path.
  for (const auto& [image, rule, connectivity] : {std::tuple{&volume, nonzero, Connectivity::c6},
                                                  {&sparse, nonzero, Connectivity::c26},
                                                  {&photo, similar, Connectivity::c8},
                                                  {&path, nonzero, Connectivity::c4}}) {
    const Labeling expected = flood_fill(image->view(), rule, connectivity);
    StagedJob staged(GetParam(), *image, image->view());
    staged.job.rule = rule;
    staged.job.connectivity = connectivity;
    staged.job.measure = true;
    for (int repeat = 0; repeat < (on_gpu ? 1000 : 20); ++repeat) {
      staged.job.tile = repeat % 2 == 0 ? std::nullopt : std::optional(Shape{32, 4, 2});
      ASSERT_TRUE(staged.run(labeler()) == expected)
          << static_cast<int>(connectivity) << ", repeat " << repeat;
    }
  }
}

TEST_P(Label, GivesTheSameLabelsWithoutATable) {
  const Image image = noise({300, 90}, 0.5, 1, random);
  StagedJob staged(GetParam(), image, image.view());
  staged.job.rule = nonzero;
  const Labeling plain = staged.run(labeler());
  ComponentTable table;
  EXPECT_THROW(labeler().take_table(table), UsageError);
  staged.job.measure = true;
  EXPECT_EQ(staged.run(labeler()).labels, plain.labels);
}

TEST_P(Label, AnImageOfNoVoxelsHasNoComponents) {
  EXPECT_EQ(labeler().label({.image = {.shape = {0, 5}}, .measure = true}), 0);
  ComponentTable table(3);
  labeler().take_table(table);
  EXPECT_TRUE(table.empty());
}

TEST_P(Label, RefusesWhatItCannotLabel) {
  const auto refusal = [&](const LabelJob& job, const char* cause) {
    EXPECT_THAT([&] { labeler().label(job); }, ThrowsMessage<UsageError>(HasSubstr(cause)));
  };
  refusal({.image = {.shape = {4, 4, 4}}, .connectivity = Connectivity::c8}, "6, 18 or 26");
  refusal({.image = {.shape = {4, -1}}}, "not -1");
  refusal({.image = {.shape = {4, 4}, .channels = 5}}, "not 5");
}

class LabelOnCpu : public Label {};
INSTANTIATE_TEST_SUITE_P(, LabelOnCpu, ::testing::Values(Device::cpu),
                         [](const auto& test) { return name_of(test.param); });

TEST_P(LabelOnCpu, WithEveryInstructionSet) {
  const Image image = patches(VoxelType::u8, {203, 21, 9}, 1, few_values, random);
  const std::int64_t supported = hwy::SupportedTargets();
  // Each round takes away the best one that is left.
  for (std::int64_t targets = supported; (targets & HWY_STATIC_TARGET) != 0; targets &= targets - 1) {
    hwy::SetSupportedTargetsForTest(targets);
    for (const Rule& rule : {nonzero, equal_values, similar}) {
      EXPECT_TRUE(agrees(image, rule)) << hwy::TargetName(targets & -targets);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_P(LabelOnCpu, WithAnyNumberOfThreads) {
  const Image image = noise({200, 60, 50}, 0.3, 1, random);
  const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 16);
  for (const int threads : {1, 3, 16}) {
    tbb::task_arena(threads).execute([&] { EXPECT_TRUE(agrees_on_mask(image)) << threads << " threads"; });
  }
}

}  // namespace
}  // namespace blobscope::testing
