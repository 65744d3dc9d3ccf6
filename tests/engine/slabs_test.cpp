#include <gmock/gmock.h>

#include <numeric>

#include "engine/blocks/slab_labeler.hpp"
#include "engine/pipeline/pipeline.hpp"
#include "tests/support/flood_fill.hpp"
#include "tests/support/on_each_device.hpp"
#include "tests/support/ruled_images.hpp"

namespace blobscope::testing {
namespace {

void expect_same(const Result& found, const Result& expected) {
  std::vector<std::uint32_t> labels(found.labels->shape().voxels());
  found.labels->read(0, labels);
  EXPECT_TRUE(std::ranges::equal(labels, std::span(expected.labels->data(), labels.size())));
  EXPECT_TRUE(std::ranges::equal(*found.table, *expected.table));
  EXPECT_EQ(found.voxels, expected.voxels);
}

class Slabs : public OnEachDevice {
 protected:
  Random random{8};  // NOLINT(bugprone-random-generator-seed): a failure must repeat
};
BLOBSCOPE_ON_EACH_DEVICE(Slabs);

TEST_P(Slabs, GetThinnerUntilTheyFitUnderEveryRule) {
  for (const Shape shape : {Shape{71, 90}, Shape{13, 9, 41}}) {
    const blocks::Layers layers(shape);
    blocks::SlabLabeler labeler(GetParam(), {.gpu_bytes = 40'000});
    std::int64_t thinnest = layers.count;
    for (const auto& [image, rule] : image_for_each_rule(shape, random)) {
      for (const Connectivity connectivity : connectivities_for(shape.dimensions())) {
        const Labeling expected = flood_fill(image.view(), rule, connectivity);
        std::vector<std::uint32_t> labels(shape.voxels(), 0xdeadbeef);
        const ComponentTable table = labeler.label({.image = image.view(),
                                                    .rule = rule,
                                                    .connectivity = connectivity,
                                                    .labels = labels.data(),
                                                    .most_pieces = static_cast<std::uint32_t>(layers.voxels)},
                                                   {});
        EXPECT_EQ(labels, expected.labels) << describe(rule);
        EXPECT_TRUE(std::ranges::equal(table, expected.table)) << describe(rule);
        thinnest = std::min(thinnest, labeler.thickness());
      }
    }
    EXPECT_LE(thinnest, 3);
  }
}

TEST_P(Slabs, PackedLabelsComeBackAtAnyAlignment) {
  blocks::Lane lane(GetParam() == Device::cuda ? std::optional(cuda::Ferry(1 << 16)) : std::nullopt);
  blocks::PackedLabels packed;
  // From one run for all voxels to one for each, and across the ends of words and chunks.
  for (const std::int64_t length : {1, 31, 64, 129, 1 << 18, 600'001}) {
    for (const std::int64_t run : {1, 3, 100, 1'000'000}) {
      const Image image = draw({length, 1}, [&](auto x, auto...) { return (x / run + 1) % 3; });
      const Labeling expected = flood_fill(image.view(), {.join = Join::equal}, Connectivity::c4);
      std::vector<std::uint32_t> memory(length + 16);
      const auto labels = std::span(memory).subspan(random() % 16, length);
      std::vector<std::uint32_t> map(
          lane.label({.image = image.view(), .rule = {.join = Join::equal}, .labels = labels.data()}) + 1);
      lane.fetch(packed);

      const std::size_t first = random() % length;
      std::vector<std::uint32_t> part(length - first);
      packed.read(first, part);
      EXPECT_TRUE(std::ranges::equal(part, std::span(expected.labels).subspan(first)))
          << length << ' ' << run;
      std::iota(map.begin(), map.end(), 7);
      packed.unpack(map);
      EXPECT_TRUE(std::ranges::equal(labels, expected.labels, {}, {}, [](auto label) { return label + 7; }))
          << length << ' ' << run;
    }
  }
}

TEST_P(Slabs, TakeAVolumeSliceBySlice) {
  const auto image = std::make_shared<Image>(noise({30, 20, 11}, 0.4, 1, random));
  const Filters filters{.min_size = 2, .exclude_border = true};
  LabelVolume labels(image->shape(), Device::cpu);
  blocks::SlabLabeler labeler(GetParam(), {});
  const ComponentTable table = labeler.label({.image = image->view(),
                                              .rule = {.min = 1},
                                              .connectivity = Connectivity::c4,
                                              .labels = labels.data(),
                                              .most_pieces = 400},
                                             filters);
  EXPECT_LT(labeler.thickness(), 11);
  Pipeline whole(image, Use::once);
  const Result expected = whole.run(
      {.connectivity = Connectivity::c4, .filters = filters, .device = Device::cpu, .slices = true});
  EXPECT_TRUE(std::ranges::equal(table, *expected.table));
  EXPECT_TRUE(std::equal(labels.data(), labels.data() + image->shape().voxels(), expected.labels->data()));
}

TEST_P(Slabs, MergeTheTablesOfFineNoise) {
  const auto image = std::make_shared<Image>(noise({128, 128, 150}, 0.3, 1, random));
  const Result expected =
      Pipeline(image, Use::once).run({.connectivity = Connectivity::c6, .device = Device::cpu});
  std::vector<std::uint32_t> labels(image->shape().voxels());
  blocks::SlabLabeler labeler(GetParam(), {.gpu_bytes = 8 << 20});
  const ComponentTable table = labeler.label({.image = image->view(),
                                              .rule = {.min = 1},
                                              .connectivity = Connectivity::c6,
                                              .labels = labels.data(),
                                              .most_pieces = 100'000},
                                             {});
  EXPECT_LT(labeler.thickness(), 150);
  EXPECT_TRUE(std::ranges::equal(table, *expected.table));
  EXPECT_TRUE(std::equal(labels.begin(), labels.end(), expected.labels->data()));
}

TEST_P(Slabs, CountPiecesAgainstTheLimitOnRows) {
  const auto image =
      std::make_shared<Image>(draw({40, 40, 8}, [](auto x, auto y, auto z) { return (x + y + z) % 2; }));
  const Settings settings{.connectivity = Connectivity::c6, .device = GetParam()};
  EXPECT_EQ(Pipeline(image, Use::once, {.rows = 6400}).run(settings).count(), 6400);
  EXPECT_THROW(Pipeline(image, Use::once, {.rows = 6399}).run(settings), TooManyPieces);
  EXPECT_THROW(Pipeline(image, Use::once, {.gpu_bytes = 1, .rows = 6399}).run(settings), TooManyPieces);
}

class GpuSlabs : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!gpu_status().usable) GTEST_SKIP() << gpu_status().description;
  }

  Random random{9};  // NOLINT(bugprone-random-generator-seed): a failure must repeat
};

TEST_F(GpuSlabs, StreamWhenTheImageExceedsTheBudget) {
  const auto image = std::make_shared<Image>(noise({300, 200, 150}, 0.3, 2, random));
  Pipeline small(image, Use::repeatedly, {.gpu_bytes = 12 << 20});
  for (const Filters& filters : {Filters{}, {.min_size = 9, .exclude_border = true, .largest = 500}}) {
    Settings settings{.connectivity = Connectivity::c6, .filters = filters, .device = Device::cuda};
    const Result found = small.run(settings);
    EXPECT_EQ(found.device(), Device::cuda);
    EXPECT_TRUE(found.labels->in_host_memory());
    settings.device = Device::cpu;
    expect_same(found, Pipeline(image, Use::once).run(settings));
  }
}

TEST_F(GpuSlabs, StreamWhenAnAllocationFails) {
  const auto image = std::make_shared<Image>(noise({512, 512, 400}, 0.3, 1, random));
  const Result expected =
      Pipeline(image, Use::once).run({.connectivity = Connectivity::c6, .device = Device::cpu});
  // The labels do not fit; then they do, but not with the table of six million rows.
  for (const std::size_t left : {std::size_t{300} << 20, std::size_t{800} << 20}) {
    DeviceBuffer rival;
    rival.reserve(cuda::free_memory() - left);
    const Result found =
        Pipeline(image, Use::once).run({.connectivity = Connectivity::c6, .device = Device::cuda});
    EXPECT_TRUE(found.passed_through_gpu);
    expect_same(found, expected);
  }
}

}  // namespace
}  // namespace blobscope::testing
