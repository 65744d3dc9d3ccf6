#include "ui/graph/grouping.hpp"

#include <cmath>
#include <limits>

#include "engine/io/graph_files.hpp"

namespace blobscope::ui {
namespace {

std::optional<ValueScale> scale_of(const HostArray<double>& scores) {
  double low = std::numeric_limits<double>::infinity();
  double high = -low;
  bool whole = true;
  for (const double score : scores) {
    if (!std::isfinite(score)) continue;
    low = std::min(low, score);
    high = std::max(high, score);
    whole = whole && score == std::floor(score);
  }
  if (low > high) return {};
  return ValueScale{low, high > low ? high : low + 1.0L, whole};
}

std::vector<Group> groups_of(const EdgeList& graph, const GraphResult& result) {
  std::vector<Group> groups;
  groups.reserve(result.count());
  // Components are numbered by their first node.
  for (std::uint32_t node = 0; node < graph.nodes(); ++node) {
    if (result.labels[node] > groups.size())
      groups.push_back({node, 0, std::numeric_limits<double>::quiet_NaN()});
  }
  for (std::size_t edge = 0; edge < graph.edges(); ++edge) {
    const std::uint32_t label = result.kept[edge] != 0 ? result.labels[graph.ends[2 * edge]] : 0;
    if (label == 0) continue;
    Group& group = groups[label - 1];
    ++group.edges;
    if (!graph.scores.empty()) group.weakest = std::fmin(group.weakest, graph.scores[edge]);
  }
  return groups;
}

std::vector<std::uint32_t> labels_in(const Grouping& other, const std::vector<Group>& groups) {
  std::vector<std::uint32_t> labels(groups.size());
  std::ranges::transform(groups, labels.begin(),
                         [&](const Group& group) { return other.result.labels[group.first_node]; });
  return labels;
}

}  // namespace

Network read_network(const std::filesystem::path& path, std::optional<Device> device,
                     const std::stop_token& stop) {
  const auto graph = std::make_shared<const EdgeList>(io::read_edge_list(path, stop));
  const auto pipeline = std::make_shared<GraphPipeline>(graph, Use::repeatedly);
  return {path, graph, pipeline, device, pipeline->run({}, device), scale_of(graph->scores)};
}

Grouping next_grouping(const Network& network, const GraphSettings& settings, const Grouping* before) {
  Grouping next{settings, network.pipeline->run(settings, network.device), {}, {}};
  next.groups = groups_of(*network.graph, next.result);
  Kin kin{std::vector<std::uint32_t>(next.result.count()),
          {},
          {},
          {next.result.sizes.begin(), next.result.sizes.end()}};
  if (before) {
    kin.earlier_of_later = labels_in(*before, next.groups);
    kin.later_of_earlier = labels_in(next, before->groups);
    kin.earlier_sizes.assign(before->result.sizes.begin(), before->result.sizes.end());
  }
  next.colours = before ? inherit_colours(kin, before->colours) : inherit_colours(kin, {});
  return next;
}

}  // namespace blobscope::ui
