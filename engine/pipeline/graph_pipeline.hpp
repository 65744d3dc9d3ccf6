#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <vector>

#include "engine/graph/edge_list.hpp"
#include "engine/graph/graph.hpp"
#include "engine/pipeline/pipeline.hpp"

namespace blobscope {

/// The components of a graph, in host memory.
struct GraphResult {
  /// For each node, its component from 1, or 0 if that was too small.
  HostArray<std::uint32_t> labels{};
  /// For each edge, whether it passed the score cut and the junction removal.
  HostArray<std::uint8_t> kept{};
  std::uint32_t kept_edges = 0;
  /// The number of nodes in each component: that of component c is at c - 1.
  std::vector<std::uint32_t> sizes{};
  Device device = Device::cpu;
  std::chrono::duration<double, std::milli> elapsed{};

  std::uint32_t count() const { return static_cast<std::uint32_t>(sizes.size()); }
};

/// Turns settings into results for one graph, and keeps its copy on the GPU for the next run. One thread at a
/// time.
class GraphPipeline {
 public:
  GraphPipeline(std::shared_ptr<const EdgeList> graph, Use use);
  GraphPipeline(const GraphPipeline&) = delete;
  GraphPipeline& operator=(const GraphPipeline&) = delete;
  ~GraphPipeline();

  /// Throws UsageError for a score cut on edges without scores. With no device given, it takes whichever
  /// finishes sooner, and the CPU if the GPU fails.
  GraphResult run(const GraphSettings& settings, std::optional<Device> device = {});

 private:
  struct Gpu;

  bool gpu_is_sooner() const;
  GraphResult run_on(Device device, const GraphSettings& settings);

  std::shared_ptr<const EdgeList> graph_;
  Use use_;
  GraphLabeler cpu_{Device::cpu};
  std::unique_ptr<Gpu> gpu_;
  bool gpu_failed_ = false;
};

}  // namespace blobscope
