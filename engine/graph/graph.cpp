#include "engine/graph/graph.hpp"

#include <cmath>
#include <format>
#include <limits>

#include "engine/core/error.hpp"
#include "engine/graph/backend.hpp"

namespace blobscope {
namespace {

void require_countable(std::int64_t count, std::string_view things) {
  constexpr auto most = std::numeric_limits<std::uint32_t>::max();
  if (count < 0 || count > most) {
    throw UsageError(std::format("a graph has 0 to {} {}, not {}", most, things, count));
  }
}

void validate(const GraphJob& job) {
  const GraphView& graph = job.graph;
  require_countable(graph.nodes, "nodes");
  require_countable(graph.edges, "edges");
  if (graph.sources.type != graph.targets.type) {
    throw UsageError(std::format("sources and targets must have one type, not {} and {}",
                                 name_of(graph.sources.type), name_of(graph.targets.type)));
  }
  if (is_float(graph.sources.type) || size_of(graph.sources.type) < 4) {
    throw UsageError(std::format("nodes are 32-bit or 64-bit integers, not {}", name_of(graph.sources.type)));
  }
  if (graph.scores.data && !is_float(graph.scores.type)) {
    throw UsageError(std::format("scores are float32 or float64, not {}", name_of(graph.scores.type)));
  }
  if (const std::optional<double> min_score = job.settings.min_score) {
    if (std::isnan(*min_score)) throw UsageError("the minimum score must be a number, not NaN");
    if (!graph.scores.data && graph.edges > 0) throw UsageError("a minimum score needs edges with scores");
  }
}

}  // namespace

GraphLabeler::GraphLabeler(Device device)
    : backend_(device == Device::cuda ? graph::make_cuda_backend() : graph::make_cpu_backend()) {}

GraphLabeler::~GraphLabeler() = default;

GraphCounts GraphLabeler::label(const GraphJob& job) {
  validate(job);
  const graph::Totals without_nodes{.counts = {}, .stray_edge = job.graph.edges > 0 ? ~0U : 0};
  const graph::Totals totals = job.graph.nodes > 0 ? backend_->label(job) : without_nodes;
  if (totals.stray_edge != 0) {
    throw UsageError(
        std::format("edge {} names a node that does not exist: there are {} nodes, counted from 0",
                    ~totals.stray_edge, job.graph.nodes));
  }
  return totals.counts;
}

void GraphLabeler::group(const GroupJob& job) {
  require_countable(job.nodes, "nodes");
  backend_->group(job);
}

}  // namespace blobscope
