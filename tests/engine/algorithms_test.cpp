// What is particular to the published algorithms. Their labels are checked in the suites of
// label_fixture.hpp.

#include <gmock/gmock.h>

#include <map>

#include "engine/classic/backend.hpp"
#include "engine/core/error.hpp"
#include "engine/pipeline/pipeline.hpp"
#include "tests/engine/label_fixture.hpp"
#include "tests/support/flood_fill.hpp"
#include "tests/support/staged_job.hpp"

namespace blobscope::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

class Algorithms : public Label {
 protected:
  Result run(Image image, Algorithm algorithm, Connectivity connectivity) {
    return Pipeline(std::make_shared<Image>(std::move(image)), Use::once)
        .run({.join = Join::equal,
              .connectivity = connectivity,
              .device = GetParam(),
              .algorithm = algorithm});
  }
};

BLOBSCOPE_ON_EACH_DEVICE(Algorithms);

TEST_P(Algorithms, ARefusalNamesWhatWorks) {
  EXPECT_THAT(
      [&] { run(image_of<std::uint8_t>({2, 2}, {1, 0, 0, 1}), algorithm_named("ha4"), Connectivity::c8); },
      ThrowsMessage<UsageError>(AllOf(HasSubstr("connectivity 4"), HasSubstr("runs, directional, buf"))));
  EXPECT_THAT(
      [&] { run(image_of<std::uint8_t>({2, 2}, {1, 0, 0, 2}), algorithm_named("buf"), Connectivity::c8); },
      ThrowsMessage<UsageError>(AllOf(HasSubstr("binary"), ::testing::EndsWith("runs, directional"))));
  EXPECT_THAT(
      [&] {
        run(image_of<std::uint8_t>({1, 2, 2}, {1, 0, 0, 1}), algorithm_named("tiles"), Connectivity::c6);
      },
      ThrowsMessage<UsageError>(HasSubstr("2D")));
}

TEST_P(Algorithms, RefuseMoreVoxelsThanTheyCanNumber) {
  EXPECT_THAT([&] { labeler(algorithm_named("buf")).label({.image = {.shape = {1 << 16, 1 << 16}}}); },
              ThrowsMessage<UsageError>(HasSubstr("at most 2147483648 voxels")));
}

TEST_P(Algorithms, AnyImageOfOneNonzeroValueIsBinary) {
  const auto count = [&](std::initializer_list<std::int16_t> values) {
    return run(image_of<std::int16_t>({2, 2}, values), algorithm_named("ha4"), Connectivity::c4).count();
  };
  EXPECT_EQ(count({7, 0, 0, 7}), 2);
  EXPECT_EQ(count({-3, 0, 0, -3}), 2);
  EXPECT_EQ(count({-3, -3, -3, -3}), 1);
  EXPECT_EQ(count({0, 0, 0, 0}), 0);
}

TEST_P(Algorithms, BeforeRenumberingEachComponentHasOneNumber) {
  const Image image = noise({301, 77}, 0.45, 1, random);
  for (const auto& [algorithm, connectivity] :
       {std::pair{algorithm_named("buf"), Connectivity::c8}, {algorithm_named("ha4"), Connectivity::c4}}) {
    StagedJob staged(GetParam(), image, image.view());
    staged.job.rule = nonzero;
    staged.job.connectivity = connectivity;
    Labeler published(classic::make_backend(algorithm, GetParam(), classic::Numbering::published));
    std::vector<std::uint32_t> labels = staged.run(published).labels;
    std::map<std::uint32_t, std::uint32_t> in_order{{0, 0}};
    for (std::uint32_t& label : labels) label = in_order.emplace(label, in_order.size()).first->second;
    EXPECT_EQ(labels, flood_fill(image.view(), nonzero, connectivity).labels) << name_of(algorithm);
  }
}

TEST_P(Algorithms, StopWhenAsked) {
  const Image image = noise({40, 30}, 0.5, 1, random);
  StagedJob staged(GetParam(), image, image.view());
  staged.job.rule = nonzero;
  for (const Algorithm algorithm : all_algorithms().subspan(1)) {
    staged.job.connectivity = supports(algorithm, Connectivity::c4) ? Connectivity::c4 : Connectivity::c8;
    const std::stop_source source;
    std::stop_token stop = source.get_token();
    Labeler published(classic::make_backend(algorithm, GetParam(), classic::Numbering::canonical, &stop));
    source.request_stop();
    EXPECT_THROW(staged.run(published), Cancelled) << name_of(algorithm);
    stop = {};
    EXPECT_EQ(staged.run(published).labels,
              flood_fill(image.view(), nonzero, staged.job.connectivity).labels);
  }
}

TEST_P(Algorithms, ImagesTallerThanAGridOfBlocks) {
  const Image image = noise({3, 1'100'001}, 0.5, 1, random);
  StagedJob staged(GetParam(), image, image.view());
  staged.job.rule = nonzero;
  EXPECT_EQ(staged.run(labeler(algorithm_named("buf"))).labels,
            flood_fill(image.view(), nonzero, Connectivity::c8).labels);
}

}  // namespace
}  // namespace blobscope::testing
