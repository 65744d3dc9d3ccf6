#pragma once

#include <memory>

#include "engine/graph/components.hpp"

namespace blobscope::graph {

/// What `GraphLabeler` asks of a device. Jobs arrive checked, and have nodes.
class Backend {
 public:
  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  virtual Totals label(const GraphJob& job) = 0;
  virtual void group(const GroupJob& job) = 0;
};

std::unique_ptr<Backend> make_cpu_backend();
std::unique_ptr<Backend> make_cuda_backend();

/// Decides the junctions, and plants the forest. A device has:
///   zeroed_contests(count)   memory for them
///   for_each(count, step)    calls the step for each number below the count, in any order
template <class Device>
Sieve prepare(Device& device, const GraphJob& job) {
  const auto nodes = static_cast<std::uint32_t>(job.graph.nodes);
  const auto edges = static_cast<std::uint32_t>(job.graph.edges);
  const GraphSettings& settings = job.settings;
  Sieve sieve{Edges(job.graph), settings.min_score.has_value(), settings.min_score.value_or(0), nullptr};
  if (job.graph.scores.type == VoxelType::f32) sieve.min_score = static_cast<float>(sieve.min_score);
  if (settings.remove_junctions) {
    sieve.contests = device.zeroed_contests(2 * std::size_t{nodes});
    device.for_each(edges, FindBestScores{sieve});
    device.for_each(edges, FindWinners{sieve});
  }
  device.for_each(nodes, PlantNodes{job.labels});
  return sieve;
}

}  // namespace blobscope::graph
