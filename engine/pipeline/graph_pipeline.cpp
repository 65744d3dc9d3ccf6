#include "engine/pipeline/graph_pipeline.hpp"

#include <tbb/task_arena.h>

#include "engine/core/device_buffer.hpp"
#include "engine/core/error.hpp"

namespace blobscope {
namespace {

// Starting CUDA, or just launching and fetching a result, takes as long as a CPU thread needs for about this
// many edges.
constexpr std::size_t gpu_start_in_edges = std::size_t{1} << 27;
constexpr std::size_t gpu_launch_in_edges = std::size_t{1} << 14;

/// `graph`, with its arrays at these addresses.
GraphView view_of(const EdgeList& graph, const std::uint32_t* ends, const double* scores) {
  GraphView view{static_cast<std::int64_t>(graph.nodes()), static_cast<std::int64_t>(graph.edges())};
  if (view.edges == 0) return view;
  view.sources = {ends, VoxelType::u32, 2};
  view.targets = {ends + 1, VoxelType::u32, 2};
  if (!graph.scores.empty()) view.scores = {scores, VoxelType::f64};
  return view;
}

}  // namespace

struct GraphPipeline::Gpu {
  explicit Gpu(const EdgeList& graph) {
    ends.upload(std::as_bytes(std::span(graph.ends)));
    scores.upload(std::as_bytes(std::span(graph.scores)));
    labels.reserve(graph.nodes() * sizeof(std::uint32_t));
    kept.reserve(graph.edges());
  }

  GraphCounts label(const EdgeList& graph, const GraphSettings& settings, GraphResult& result) {
    const GraphCounts counts =
        labeler.label({view_of(graph, ends.data<std::uint32_t>(), scores.data<double>()), settings,
                       labels.data<std::uint32_t>(), kept.data<std::uint8_t>()});
    labels.download(0, std::as_writable_bytes(std::span(result.labels)));
    kept.download(0, std::as_writable_bytes(std::span(result.kept)));
    return counts;
  }

  GraphLabeler labeler{Device::cuda};
  DeviceBuffer ends;
  DeviceBuffer scores;
  DeviceBuffer labels;
  DeviceBuffer kept;
};

GraphPipeline::GraphPipeline(std::shared_ptr<const EdgeList> graph, Use use)
    : graph_(std::move(graph)), use_(use) {}

GraphPipeline::~GraphPipeline() = default;

bool GraphPipeline::gpu_is_sooner() const {
  const auto threads = static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
  const std::size_t delay = use_ == Use::once ? gpu_start_in_edges : gpu_launch_in_edges;
  return !gpu_failed_ && graph_->edges() / threads > delay && gpu_status().usable;
}

GraphResult GraphPipeline::run_on(Device device, const GraphSettings& settings) {
  const EdgeList& graph = *graph_;
  if (device == Device::cuda && !gpu_) gpu_ = std::make_unique<Gpu>(graph);
  const auto start = std::chrono::steady_clock::now();
  GraphResult result{.labels = HostArray<std::uint32_t>(graph.nodes()),
                     .kept = HostArray<std::uint8_t>(graph.edges()),
                     .device = device};
  const GraphCounts counts = device == Device::cuda
                                 ? gpu_->label(graph, settings, result)
                                 : cpu_.label({view_of(graph, graph.ends.data(), graph.scores.data()),
                                               settings, result.labels.data(), result.kept.data()});
  result.kept_edges = counts.kept_edges;
  result.sizes.resize(counts.components);
  for (const std::uint32_t label : result.labels) {
    if (label != 0) ++result.sizes[label - 1];
  }
  result.elapsed = std::chrono::steady_clock::now() - start;
  return result;
}

GraphResult GraphPipeline::run(const GraphSettings& settings, std::optional<Device> device) {
  if (settings.min_score && graph_->scores.size() < graph_->edges()) {
    throw UsageError(
        "the edges have no scores, so --min-score cannot apply; scores are read from a column "
        "named score or weight, or else from the one after source and target");
  }
  if (!device && gpu_is_sooner()) {
    try {
      return run_on(Device::cuda, settings);
    } catch (const DeviceError&) {
      gpu_failed_ = true;
      gpu_.reset();
    }
  }
  return run_on(device.value_or(Device::cpu), settings);
}

}  // namespace blobscope
