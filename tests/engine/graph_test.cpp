#include <gmock/gmock.h>

#include <algorithm>
#include <limits>
#include <numeric>
#include <random>

#include "engine/core/error.hpp"
#include "tests/support/device_array.hpp"
#include "tests/support/graphs.hpp"
#include "tests/support/on_each_device.hpp"

namespace blobscope::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr double nan = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr GraphSettings no_junctions{.remove_junctions = true};

class Graphs : public OnEachDevice {
 protected:
  /// One for a whole test, so that stale scratch would show.
  GraphLabeler& labeler() { return labeler_ ? *labeler_ : labeler_.emplace(GetParam()); }

  template <class Node = std::uint32_t, class Score = double>
  GraphLabeling label(const Graph& graph, const GraphSettings& settings = {}) {
    const std::size_t edges = graph.sources.size();
    DeviceArray<Node> sources(GetParam(), graph.sources);
    DeviceArray<Node> targets(GetParam(), graph.targets);
    DeviceArray<Score> scores(GetParam(), graph.scores);
    DeviceArray<std::uint32_t> labels(GetParam(), std::vector(graph.nodes, 0xdeadbeef));
    DeviceArray<std::uint8_t> kept(GetParam(), std::vector<std::uint8_t>(edges, 7));
    const GraphView view{graph.nodes,
                         static_cast<std::int64_t>(edges),
                         {sources.data(), voxel_type_of<Node>()},
                         {targets.data(), voxel_type_of<Node>()},
                         {scores.data(), voxel_type_of<Score>()}};
    const GraphCounts counts = labeler().label({view, settings, labels.data(), kept.data()});
    EXPECT_EQ(counts.kept_edges, std::ranges::count(kept.read(), 1));
    return {labels.read(), kept.read(), counts.components};
  }

  /// Its scores are few, so that there are many ties.
  Graph random_graph(std::uint32_t nodes, std::size_t edges) {
    constexpr std::array scores{-infinity, -1.0, -0.0, 0.0, 0.25, 0.5, 0.5, 1.0, infinity, nan, -nan};
    Graph graph{nodes};
    for (std::size_t edge = 0; edge < edges; ++edge) {
      graph.sources.push_back(random() % nodes);
      graph.targets.push_back(random() % nodes);
      graph.scores.push_back(scores.at(random() % scores.size()));
    }
    return graph;
  }

  std::mt19937 random{20270104};  // NOLINT(bugprone-random-generator-seed): a failure must repeat

 private:
  std::optional<GraphLabeler> labeler_;
};

TEST_P(Graphs, AreNumberedByTheirSmallestNodes) {
  const Graph graph{7, {6, 2, 5}, {1, 5, 3}};
  EXPECT_THAT(label(graph).labels, ElementsAre(1, 2, 3, 3, 4, 3, 2));
  EXPECT_THAT(label(graph, {.min_size = 2}).labels, ElementsAre(0, 1, 2, 2, 0, 2, 1));
  EXPECT_THAT(label(graph, {.min_size = 3}).labels, ElementsAre(0, 0, 1, 1, 0, 1, 0));
}

TEST_P(Graphs, NeedNoEdgesOrNodes) {
  EXPECT_THAT(label({3}, {.min_score = 1, .remove_junctions = true}).labels, ElementsAre(1, 2, 3));
  EXPECT_EQ(label({0}).components, 0);
}

TEST_P(Graphs, CutScoresInTheirOwnType) {
  const Graph graph{2, {0, 0, 0}, {1, 1, 1}, {0.7, 0.69, nan}};
  // As a float, 0.7 is less than it is as a double.
  EXPECT_THAT((label<std::uint32_t, float>(graph, {.min_score = 0.7}).kept), ElementsAre(1, 0, 0));
  EXPECT_THAT(label(graph, {.min_score = -infinity}).kept, ElementsAre(1, 1, 0));
}

TEST_P(Graphs, JunctionsKeepTheirEarliestBestEdge) {
  const auto kept_of = [&](std::vector<double> scores) {
    return label({4, {0, 0, 0}, {1, 2, 3}, std::move(scores)}, no_junctions).kept;
  };
  EXPECT_THAT(kept_of({1, 2, 2}), ElementsAre(0, 1, 0));
  EXPECT_THAT(kept_of({-3, -2, -1}), ElementsAre(0, 0, 1));
  EXPECT_THAT(kept_of({-0.0, 0, 0}), ElementsAre(1, 0, 0));
  EXPECT_THAT(kept_of({nan, -infinity, nan}), ElementsAre(0, 1, 0));
  EXPECT_THAT(kept_of({nan, nan, nan}), ElementsAre(0, 0, 0));
  EXPECT_THAT(kept_of({1, 1 + 1e-12, 1}), ElementsAre(0, 1, 0));
  EXPECT_THAT(kept_of({}), ElementsAre(1, 0, 0));
  EXPECT_THAT(label({2, {0}, {1}, {nan}}, no_junctions).kept, ElementsAre(1)) << "no junction";
}

TEST_P(Graphs, JunctionsReinstateNothing) {
  // The second edge wins at its source and loses at its target, which does not save the first.
  EXPECT_THAT(label({4, {0, 0, 3}, {1, 2, 2}, {1, 2, 3}}, no_junctions).kept, ElementsAre(0, 0, 1));
  EXPECT_THAT(label({2, {0, 0}, {0, 1}, {2, 1}}, no_junctions).kept, ElementsAre(1, 0)) << "a self-loop";
}

TEST_P(Graphs, AgreeWithASearch) {
  for (int round = 0; round < 300; ++round) {
    const std::uint32_t nodes = 1 + random() % (round % 10 == 0 ? 3000 : 70);
    const Graph graph = random_graph(nodes, random() % (4 * nodes));
    const GraphSettings settings{round % 3 == 0 ? std::optional(0.25 * (round % 4)) : std::nullopt,
                                 random() % 2 == 0, random() % 5};
    const GraphLabeling expected = search_graph(graph, settings);
    ASSERT_EQ(label(graph, settings), expected) << "round " << round;
    ASSERT_EQ((label<std::int64_t, float>(graph, settings)), expected) << "round " << round;
  }
}

TEST_P(Graphs, ThreadsThatRaceAlwaysAgree) {
  constexpr std::uint32_t nodes = 150'000;
  Graph path{nodes, std::vector<std::uint32_t>(nodes - 1), std::vector<std::uint32_t>(nodes - 1)};
  std::iota(path.sources.begin(), path.sources.end(), 0U);
  std::iota(path.targets.begin(), path.targets.end(), 1U);
  Graph star = path;
  std::ranges::fill(star.targets, nodes - 1);
  for (const Graph& graph :
       {path, star, random_graph(nodes, nodes * 6 / 10), random_graph(nodes, nodes * 8)}) {
    for (const GraphSettings& settings : {GraphSettings{}, {.remove_junctions = true, .min_size = 3}}) {
      const GraphLabeling expected = search_graph(graph, settings);
      for (int repeat = 0; repeat < (GetParam() == Device::cuda ? 20 : 2); ++repeat) {
        ASSERT_TRUE(label(graph, settings) == expected) << graph.sources.size() << " edges";
      }
    }
  }
}

TEST_P(Graphs, LargerThanTheCaches) {
  for (const std::uint32_t nodes : {1'500'000U, 10'000'000U}) {
    Graph graph = random_graph(nodes, 200'000);
    // Some targets lie on both sides of where the passes meet.
    std::iota(graph.targets.begin(), graph.targets.begin() + 100, nodes / 2 - 50);
    EXPECT_TRUE(label(graph) == search_graph(graph, {})) << nodes;
  }
}

TEST_P(Graphs, MeshesWithScores) {
  constexpr std::uint32_t side = 760;
  Graph mesh = random_graph(side * side, 2 * side * (side - 1));
  for (std::uint32_t edge = 0; edge < mesh.sources.size(); ++edge) {
    mesh.sources[edge] = edge / 2;
    mesh.targets[edge] = edge / 2 + (edge % 2 == 0 ? 1 : side);
  }
  const GraphSettings near_percolation{.min_score = 0.25, .min_size = 2};
  EXPECT_TRUE(label(mesh, near_percolation) == search_graph(mesh, near_percolation));
}

TEST_P(Graphs, ReadStridedColumns) {
  DeviceArray<std::int32_t> pairs(GetParam(), std::array{3, 0, 1, 2});
  DeviceArray<float> scores(GetParam(), std::array{0.F, 1.F});
  DeviceArray<std::uint32_t> labels(GetParam(), std::array<std::uint32_t, 4>{});
  const GraphView view{4,
                       2,
                       {pairs.data(), VoxelType::i32, 2},
                       {pairs.data() + 1, VoxelType::i32, 2},
                       {scores.data() + 1, VoxelType::f32, -1}};
  EXPECT_EQ(labeler().label({view, {.min_score = 1}, labels.data()}), (GraphCounts{3, 1}));
  EXPECT_THAT(labels.read(), ElementsAre(1, 2, 3, 1));
}

TEST_P(Graphs, GroupExternalIds) {
  const auto groups = [&](const std::vector<std::uint32_t>& given,
                          const std::vector<std::uint64_t>& given_ids) {
    const std::uint32_t components = std::ranges::max(given);
    DeviceArray<std::uint32_t> labels(GetParam(), given);
    DeviceArray<std::uint64_t> ids(GetParam(), given_ids);
    DeviceArray<std::uint64_t> members(GetParam(), given);
    DeviceArray<std::uint32_t> offsets(GetParam(), std::vector(components + 1, 99U));
    labeler().group(
        {labels.data(), std::ssize(given), components, ids.data(), members.data(), offsets.data()});
    const std::vector<std::uint32_t>& starts = offsets.read();
    EXPECT_EQ(starts.front(), 0);
    std::vector<std::vector<std::uint64_t>> lists(components);
    for (std::size_t list = 0; list < components; ++list) {
      lists[list].assign(members.read().begin() + starts[list], members.read().begin() + starts[list + 1]);
    }
    return lists;
  };
  constexpr std::uint64_t far = std::uint64_t{1} << 63;
  EXPECT_THAT(groups({1, 0, 2, 1, 2, 0}, {far, 5, 9, 7, 3, 1}),
              ElementsAre(ElementsAre(far, 7), ElementsAre(9, 3)));
  EXPECT_THAT(groups({1, 2, 3, 1}, {}), ElementsAre(ElementsAre(0, 3), ElementsAre(1), ElementsAre(2)));
  EXPECT_THAT(groups({0, 0}, {}), ElementsAre());
}

TEST_P(Graphs, RefuseWhatTheyCannotLabel) {
  const auto refusal = [&](const Graph& graph, const GraphSettings& settings, const char* cause) {
    EXPECT_THAT([&] { label<std::int32_t>(graph, settings); }, ThrowsMessage<UsageError>(HasSubstr(cause)));
  };
  refusal({3, {0, 1, 3}, {1, 3, 0}}, no_junctions, "edge 1 names a node that does not exist");
  refusal({3, {~0U}, {1}}, {}, "edge 0 names a node");
  refusal({0, {0}, {0}}, {}, "edge 0 names a node");
  refusal({2, {0}, {1}}, {.min_score = 1}, "needs edges with scores");
  refusal({2, {0}, {1}, {1}}, {.min_score = nan}, "not NaN");
  EXPECT_THAT([&] { label<std::uint16_t>({2, {0}, {1}}); }, ThrowsMessage<UsageError>(HasSubstr("uint16")));
  EXPECT_THROW(labeler().label({.graph = {.nodes = std::int64_t{1} << 32}}), UsageError);
}

BLOBSCOPE_ON_EACH_DEVICE(Graphs);

}  // namespace
}  // namespace blobscope::testing
