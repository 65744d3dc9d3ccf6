#include "engine/measure/slices.hpp"

#include <gmock/gmock.h>

#include "engine/measure/columns.hpp"
#include "engine/pipeline/pipeline.hpp"
#include "tests/support/on_each_device.hpp"
#include "tests/support/patterns.hpp"

namespace blobscope::testing {
namespace {

using ::testing::ElementsAre;

class Slices : public OnEachDevice {
 protected:
  std::vector<std::uint32_t> labels(const Filters& filters, bool slices = true) {
    result = pipeline.run({.min = 1, .filters = filters, .device = GetParam(), .slices = slices});
    std::vector<std::uint32_t> found(12);
    result.labels->read(0, found);
    return found;
  }

  const std::shared_ptr<const Image> image =
      std::make_shared<Image>(image_of<std::uint8_t>({4, 1, 3}, {1, 0, 1, 1, 0, 1, 0, 0, 1, 1, 0, 1}));
  Pipeline pipeline{image, Use::repeatedly};
  Result result;
};
BLOBSCOPE_ON_EACH_DEVICE(Slices);

TEST_P(Slices, LabelsRunOnThroughTheVolumeAndColumnsCountFromOne) {
  EXPECT_THAT(labels({}), ElementsAre(1, 0, 2, 2, 0, 3, 0, 0, 4, 4, 0, 5));
  EXPECT_EQ((*result.table)[4], Component::run(3, 0, 2, 1, 11));
  const std::vector<Column> columns = slice_columns_for(image->shape(), image->geometry);
  const Measurements measurements(result, image, nullptr);
  EXPECT_EQ(find_column(columns, "label")->value(measurements, 4), 2);
  EXPECT_EQ(find_column(columns, "slice")->value(measurements, 4), 2);
  EXPECT_THAT(labels({}, false), ElementsAre(1, 0, 1, 1, 0, 1, 0, 0, 1, 1, 0, 2));
}

TEST_P(Slices, FiltersSeeOneSliceAtATime) {
  EXPECT_THAT(labels({.largest = 1}), ElementsAre(0, 0, 1, 1, 0, 2, 0, 0, 3, 3, 0, 0));
  EXPECT_THAT(labels({.exclude_border = true}), ElementsAre(0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0));
}

}  // namespace
}  // namespace blobscope::testing
