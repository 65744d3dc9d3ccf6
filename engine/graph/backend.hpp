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

/// The memory that a device keeps between jobs.
enum class Scratch { contests, sizes, marks, count };

/// The steps in their order. A device has:
///   room<T>(use, count)            scratch memory, unset
///   clear(memory, count)           sets it to zeros
///   for_each(count, step)          calls the step for each number below the count, in any order
///   count_if(count, step, total)   the same, and adds how many returned true
///   mark(count, step, marks)       the same, and marks those that returned true
///   add_up(marks, count)           scans with `AddMarks`, in place
template <class Device>
void run_steps(Device& device, const GraphJob& job, Totals* totals) {
  const auto nodes = static_cast<std::uint32_t>(job.graph.nodes);
  const auto edges = static_cast<std::uint32_t>(job.graph.edges);
  const GraphSettings& settings = job.settings;
  const auto zeros = [&]<class T>(T, Scratch use, std::size_t count) {
    T* memory = device.template room<T>(use, count);
    device.clear(memory, count);
    return memory;
  };

  Sieve sieve{Edges(job.graph), settings.min_score.has_value(), settings.min_score.value_or(0), nullptr};
  if (job.graph.scores.type == VoxelType::f32) sieve.min_score = static_cast<float>(sieve.min_score);
  if (settings.remove_junctions) {
    sieve.contests = zeros(Contest{}, Scratch::contests, 2 * std::size_t{nodes});
    device.for_each(edges, FindBestScores{sieve});
    device.for_each(edges, FindWinners{sieve});
  }

  const AtomicForest forest{job.labels};
  device.for_each(nodes, PlantNodes{forest});
  device.count_if(edges, UniteEnds{sieve, forest, job.kept, totals}, &totals->counts.kept_edges);

  const std::uint32_t words = (nodes - 1) / nodes_per_marks + 1;
  auto* const roots = device.template room<Marks>(Scratch::marks, words);
  if (settings.min_size > 1) {
    std::uint32_t* const sizes = zeros(std::uint32_t{}, Scratch::sizes, nodes);
    device.for_each(nodes, CountMembers{forest, sizes, settings.min_size});
    device.mark(nodes, IsLargeEnough{sizes, settings.min_size}, roots);
  } else {
    device.mark(nodes, FlattenNodes{forest}, roots);
  }
  device.add_up(roots, words);
  device.for_each(nodes, NumberNodes{job.labels, roots, nodes - 1, totals});
}

}  // namespace blobscope::graph
