#include "engine/pipeline/graph_pipeline.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "engine/core/error.hpp"
#include "tests/support/on_each_device.hpp"

namespace blobscope {
namespace {

using ::testing::ElementsAre;

template <class T>
HostArray<T> array_of(std::initializer_list<T> values) {
  HostArray<T> array(values.size());
  std::ranges::copy(values, array.begin());
  return array;
}

class GraphRuns : public testing::OnEachDevice {};
BLOBSCOPE_ON_EACH_DEVICE(GraphRuns);

TEST_P(GraphRuns, FollowTheSettingsAndLeaveEarlierResultsAlone) {
  GraphPipeline pipeline(
      std::make_shared<EdgeList>(array_of<std::uint64_t>({10, 20, 30, 40, 50}), false,
                                 array_of<std::uint32_t>({0, 2, 1, 2, 3, 4}), array_of({0.5, 0.75, 0.25})),
      Use::repeatedly);
  const GraphResult all = pipeline.run({}, GetParam());
  const GraphResult cut =
      pipeline.run({.min_score = 0.5, .remove_junctions = true, .min_size = 2}, GetParam());
  EXPECT_EQ(all.device, GetParam());
  EXPECT_THAT(std::span(all.labels), ElementsAre(1, 1, 1, 2, 2));
  EXPECT_THAT(all.sizes, ElementsAre(3, 2));
  EXPECT_EQ(all.kept_edges, 3U);
  EXPECT_THAT(std::span(cut.labels), ElementsAre(0, 1, 1, 0, 0));
  EXPECT_THAT(std::span(cut.kept), ElementsAre(0, 1, 0));
  EXPECT_THAT(cut.sizes, ElementsAre(2));
}

TEST_P(GraphRuns, NeedNeitherScoresNorEdges) {
  GraphPipeline unscored(
      std::make_shared<EdgeList>(array_of<std::uint64_t>({1, 2}), false, array_of<std::uint32_t>({1, 0})),
      Use::once);
  EXPECT_THAT(unscored.run({}, GetParam()).sizes, ElementsAre(2));
  EXPECT_THROW(unscored.run({.min_score = 0}, GetParam()), UsageError);
  EXPECT_EQ(GraphPipeline(std::make_shared<EdgeList>(), Use::once).run({.min_score = 0}, GetParam()).count(),
            0U);
}

}  // namespace
}  // namespace blobscope
