#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>
#include <span>

#include "engine/core/host_array.hpp"
#include "engine/graph/backend.hpp"
#include "engine/label/cpu/forests.hpp"

namespace blobscope::graph {
namespace {

/// On a graph that fits in the caches, threads lose more by sharing its lines than they gain.
constexpr std::uint32_t fewest_to_share = 1U << 20;
constexpr std::uint32_t fewest_per_task = 1U << 16;
/// How many edges ahead the forest is fetched.
constexpr std::uint32_t look_ahead = 24;

/// Calls `function(first, end)` for pieces of the numbers below `count`.
template <class Function>
void in_pieces(std::size_t count, const Function& function) {
  if (count < fewest_to_share) return function(std::size_t{0}, count);
  tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count, fewest_per_task),
                    [&](const auto& range) { function(range.begin(), range.end()); });
}

/// Returns how many of the edges stay.
template <class Forest>
std::uint32_t unite_edges(const UniteEnds<Forest> step, std::uint32_t first, std::uint32_t end) {
  std::uint32_t kept = 0;
  for (std::uint32_t number = first; number < end; ++number) {
    if (Edge edge{}; std::is_same_v<Forest, AtomicForest> && end - number > look_ahead &&
                     step.sieve.edges.read(number + look_ahead, edge)) {
      __builtin_prefetch(step.forest.parents + edge.source);
      __builtin_prefetch(step.forest.parents + edge.target);
    }
    kept += step(number);
  }
  return kept;
}

class CpuBackend final : public Backend {
 public:
  Totals label(const GraphJob& job) override {
    const auto nodes = static_cast<std::uint32_t>(job.graph.nodes);
    const auto edges = static_cast<std::uint32_t>(job.graph.edges);
    const Sieve sieve = prepare(*this, job);
    Totals totals{};
    GraphCounts& counts = totals.counts;
    if (edges < fewest_to_share) {
      counts.kept_edges = unite_edges<cpu::SerialForest>({sieve, {job.labels}, job.kept, &totals}, 0, edges);
    } else {
      in_pieces(edges, [&](std::uint32_t first, std::uint32_t end) {
        atomic::add(counts.kept_edges,
                    unite_edges<AtomicForest>({sieve, {job.labels}, job.kept, &totals}, first, end));
      });
    }
    counts.components = cpu::number_roots(job.labels, 0, nodes, 1);
    if (job.settings.min_size > 1) {
      counts.components = drop_small({job.labels, nodes}, counts.components, job.settings.min_size);
    }
    return totals;
  }

  /// A counting sort.
  void group(const GroupJob& job) override {
    const std::span labels(job.labels, static_cast<std::size_t>(job.nodes));
    const std::span offsets(job.offsets, std::size_t{job.components} + 1);
    std::ranges::fill(offsets, 0);
    for (const std::uint32_t label : labels) offsets[label] += label != 0;
    std::exclusive_scan(offsets.begin(), offsets.end(), offsets.begin(), 0U);
    // Each component's start moves on to its end.
    for (std::size_t node = 0; node < labels.size(); ++node) {
      if (labels[node] != 0) job.members[offsets[labels[node]]++] = job.ids ? job.ids[node] : node;
    }
  }

  Contest* zeroed_contests(std::size_t count) {
    contests_.reset(count);
    in_pieces(count, [&](std::size_t first, std::size_t end) {
      std::fill(contests_.begin() + first, contests_.begin() + end, Contest{});
    });
    return contests_.data();
  }

  template <class Step>
  static void for_each(std::uint32_t count, const Step& step) {
    in_pieces(count, [&](std::uint32_t first, std::uint32_t end) {
      const Step local = step;
      for (std::uint32_t number = first; number < end; ++number) local(number);
    });
  }

 private:
  /// Returns how many components are left.
  std::uint32_t drop_small(std::span<std::uint32_t> labels, std::uint32_t components,
                           std::uint64_t min_size) {
    // Each component's size, and then its new label.
    entries_.reset(components);
    std::ranges::fill(entries_, 0);
    for (const std::uint32_t label : labels) ++entries_[label - 1];
    std::uint32_t left = 0;
    for (std::uint32_t& entry : entries_) entry = entry >= min_size ? ++left : 0;
    for_each(labels.size(), [&](std::uint32_t node) { labels[node] = entries_[labels[node] - 1]; });
    return left;
  }

  HostArray<Contest> contests_;
  HostArray<std::uint32_t> entries_;
};

}  // namespace

std::unique_ptr<Backend> make_cpu_backend() { return std::make_unique<CpuBackend>(); }

}  // namespace blobscope::graph
