#include "engine/stream/stream.hpp"

#include <gmock/gmock.h>

#include <cstring>

#include "engine/blocks/slabs.hpp"
#include "engine/pipeline/pipeline.hpp"
#include "engine/stream/stored_labels.hpp"
#include "tests/support/on_each_device.hpp"
#include "tests/support/ruled_images.hpp"

namespace blobscope::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

const std::set measures{Measure::source_class, Measure::intensity, Measure::peak,
                        Measure::axes,         Measure::surface,   Measure::euler};

/// Counts the bytes that are read.
stream::Input input_of(const Image& image, std::size_t* bytes_read = nullptr) {
  return {std::make_shared<Image>(ImageView{nullptr, image.type(), image.shape(), image.channels()}),
          [&image, bytes_read]() -> stream::Input::Read {
            return [next = image.bytes().data(), bytes_read](std::span<std::byte> out) mutable {
              std::memcpy(out.data(), std::exchange(next, next + out.size()), out.size());
              if (bytes_read) *bytes_read += out.size();
            };
          }};
}

/// Fractions that are summed in another order differ in their last digits.
struct Rounded {
  bool operator==(const Rounded& other) const {
    return std::ranges::equal(values, other.values,
                              [](double a, double b) { return std::abs(a - b) < 1e-9; });
  }

  std::vector<double> values;
};

struct Contents {
  Contents(const Result& result, const Image& image, const std::shared_ptr<const Image>& intensity)
      : labels(image.shape().voxels()),
        count(result.count()),
        voxels(result.voxels),
        rule(describe(result.rule)) {
    result.labels->read(0, labels);
    const std::vector<Column> columns =
        result.slices ? slice_columns_for(image.shape(), {}) : columns_for(image.shape(), {});
    const Measurements whole(result, std::make_shared<Image>(image.view()), intensity);
    for_each_part(result, whole, measures, {}, [&](const Measurements& part) {
      table.insert(table.end(), part.table->begin(), part.table->end());
      for (std::size_t row = 0; row < part.table->size(); ++row) {
        for (const Column& column : columns) {
          if (!measures.contains(column.measure)) continue;
          const double value = column.value(part, row);
          needs_forms(column.measure) ? forms.values.push_back(value) : cells.push_back(cell_text(value));
        }
      }
    });
  }

  bool operator==(const Contents&) const = default;

  std::vector<std::uint32_t> labels;
  std::uint32_t count;
  std::uint64_t voxels;
  std::string rule;
  std::vector<Component> table;
  std::vector<std::string> cells;
  Rounded forms;
};

class Streams : public OnEachDevice {
 protected:
  /// With slabs of one layer, of a few, and of as many as hold a layer's worth of pieces.
  ::testing::AssertionResult agrees(const Image& image, Settings settings) {
    const auto intensity = std::make_shared<Image>(
        patches(VoxelType::i16, image.shape(), 1, std::vector<Value>{-7, 0, 2, 7}, random));
    settings.refinement.intensity = intensity;
    settings.device = Device::cpu;
    const Contents expected(Pipeline(std::make_shared<Image>(image.view()), Use::once).run(settings), image,
                            intensity);
    settings.device = GetParam();
    const auto face = static_cast<std::uint32_t>(blocks::Layers(image.shape()).voxels);
    for (const stream::Plan plan : {stream::Plan{1, UINT32_MAX}, {3, UINT32_MAX}, {99, 2 * face}}) {
      stream::Job job{.input = input_of(image),
                      .settings = settings,
                      .intensity = input_of(*intensity),
                      .measures = measures};
      if (Contents(stream::label(job, plan), image, nullptr) != expected) {
        return ::testing::AssertionFailure() << expected.rule << ", " << plan.layers << " layers";
      }
      job = {.input = job.input,
             .settings = settings,
             .intensity = job.intensity,
             .labels = false,
             .table = false};
      const Result bare = stream::label(job, plan);
      if (bare.count() != expected.count || bare.voxels != expected.voxels) {
        return ::testing::AssertionFailure() << "without outputs: " << expected.rule;
      }
    }
    return ::testing::AssertionSuccess();
  }

  Random random{8};  // NOLINT(bugprone-random-generator-seed): a failure must repeat
};
BLOBSCOPE_ON_EACH_DEVICE(Streams);

TEST_P(Streams, AgreeWithMemoryUnderEveryRule) {
  for (const Shape shape : {Shape{71, 23}, Shape{13, 9, 14}}) {
    for (const auto& [image, rule] : image_for_each_rule(shape, random)) {
      for (const Connectivity connectivity : connectivities_for(shape.dimensions())) {
        EXPECT_TRUE(agrees(image, {.join = rule.join,
                                   .min = rule.min,
                                   .invert = rule.invert,
                                   .two_sided = rule.two_sided,
                                   .tolerances = rule.tolerances,
                                   .connectivity = connectivity}));
      }
    }
  }
}

TEST_P(Streams, FilterWholeComponents) {
  const Image image = draw({14, 12, 16}, [&](auto...) { return random() % 4; });
  for (const Filters& filters : {Filters{.min_size = 3, .max_size = 20},
                                 {.exclude_border = true},
                                 {.largest = 60},
                                 {.max_size = 4, .largest = 7},
                                 {.min_size = 9999}}) {
    for (const Refinement& refinement : {Refinement{},
                                         {.per_class = true},
                                         {.ranges = {{"class", 2}, {"mean", -1, 3}}},
                                         {.ranges = {{"major_axis", 2.1}, {"voxels", {}, 30}}}}) {
      EXPECT_TRUE(agrees(image, {.join = Join::equal,
                                 .connectivity = Connectivity::c6,
                                 .filters = filters,
                                 .refinement = refinement}));
    }
  }
}

TEST_P(Streams, LabelAndFilterSliceBySlice) {
  for (const Shape shape : {Shape{14, 12, 16}, Shape{30, 20}}) {
    const Image image = draw(shape, [&](auto...) { return random() % 4; });
    for (const Filters& filters : {Filters{}, {.min_size = 2, .exclude_border = true}, {.largest = 3}}) {
      for (const Refinement& refinement :
           {Refinement{}, {.per_class = true}, {.ranges = {{"slice", {}, 9}, {"sphericity", {}, 0.95}}}}) {
        EXPECT_TRUE(agrees(
            image, {.join = Join::equal, .filters = filters, .refinement = refinement, .slices = true}));
      }
    }
  }
}

TEST_P(Streams, TakeOtsusThresholdOfTheWholeImage) {
  const std::vector<Value> values{3, 4, 9, 20, 21, 50, 90, 91, 120};
  for (const VoxelType type : all_voxel_types) {
    for (const int channels : {1, 3})
      EXPECT_TRUE(agrees(patches(type, {9, 8, 7}, channels, values, random), {.otsu = true}));
  }
  EXPECT_TRUE(agrees(draw({5, 5, 5}, [](auto...) { return 7; }), {.otsu = true}));
}

TEST_P(Streams, TellASegmentationByTheWholeImage) {
  const Shape shape{40, 6, 20};
  EXPECT_TRUE(agrees(noise(shape, 0.2, 1, random), {}));
  // A mask until its last slices, and a label map despite its first.
  EXPECT_TRUE(agrees(draw(shape, [](auto x, auto, auto z) { return z < 17 ? x / 8 % 2 : x / 8; }), {}));
  EXPECT_TRUE(agrees(draw(shape, [&](auto x, auto, auto z) { return z < 2 ? random() % 9 : x / 8; }), {}));

  const Image late = draw(shape, [&](auto, auto, auto z) { return z < 8 ? 0 : random() % 99; });
  EXPECT_THAT([&] { stream::label({input_of(late)}, {2, 9999}); },
              ThrowsMessage<UsageError>(HasSubstr("needs a rule")));
  const Image grey = draw(shape, [&](auto...) { return random() % 99 + 1; });
  std::size_t read = 0;
  EXPECT_THROW(stream::label({input_of(grey, &read)}, {1, 9999}), UsageError);
  EXPECT_LT(read, grey.bytes().size() / 2);
}

TEST(Stream, RefusesWrongSettingsBeforeReading) {
  const Image image = draw({4, 4, 4}, [](auto x, auto...) { return x; });
  for (const Settings& settings : {Settings{.otsu = true, .connectivity = Connectivity::c4},
                                   {.join = Join::color, .otsu = true},
                                   {.otsu = true, .refinement = {.ranges = {{"class", 1}}}}}) {
    std::size_t read = 0;
    EXPECT_THROW(stream::label({input_of(image, &read), settings}, {1, 99}), UsageError);
    EXPECT_EQ(read, 0);
  }
  EXPECT_THROW(stream::label({input_of(image), {.join = Join::equal}}, {4, 2}), TooManyPieces);
}

TEST(Stream, ReadsACompressedInputOnceForOtsu) {
  Random random(5);  // NOLINT(bugprone-random-generator-seed): a failure must repeat
  const Image image = patches(VoxelType::f32, {9, 8, 7}, 1, std::vector<Value>{0.5, 1, 7, 9.25}, random);
  std::size_t read = 0;
  stream::Job job{.input = input_of(image, &read), .settings = {.otsu = true}, .measures = measures};
  const Contents expected(stream::label(job, {2, 999}), image, nullptr);
  EXPECT_EQ(std::exchange(read, 0), 3 * image.bytes().size());
  job.input.worth_copying = true;
  EXPECT_TRUE(Contents(stream::label(job, {2, 999}), image, nullptr) == expected);
  EXPECT_EQ(read, image.bytes().size());
}

TEST(Stream, StoredLabelsComeBackFromAnyPlace) {
  Random random(3);  // NOLINT(bugprone-random-generator-seed): a failure must repeat
  stream::StoredLabels stored;
  std::vector<std::uint32_t> all;
  const std::array<std::uint32_t, 3> map{0, UINT32_MAX, 5};
  for (std::size_t slab = 0; const std::size_t size : {1, 64, 600'001, 127, 1 << 18}) {
    std::vector<std::uint32_t> labels;
    while (labels.size() < size)
      labels.resize(std::min(size, labels.size() + 1 + random() % (1 << random() % 9)), random() % 3);
    for (const std::uint32_t label : labels) all.push_back(map[label]);
    blocks::PackedLabels packed;
    packed.pack(labels);
    stored.add(packed);
    stored.renumber(slab++, map);
  }
  for (int turn = 0; turn < 300; ++turn) {
    const std::size_t first = turn < 70 ? turn : random() % all.size();
    std::vector<std::uint32_t> found(std::min(all.size() - first, std::size_t{1} << random() % 21));
    stored.read(static_cast<std::int64_t>(first), found);
    EXPECT_TRUE(std::ranges::equal(found, std::span(all).subspan(first, found.size()))) << first;
  }
}

}  // namespace
}  // namespace blobscope::testing
