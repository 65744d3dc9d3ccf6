#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

#include "engine/core/host_array.hpp"
#include "engine/graph/backend.hpp"

namespace blobscope::graph {
namespace {

/// Less than this is done before another thread has woken.
constexpr std::size_t fewest_per_task = std::size_t{1} << 14;

/// Calls `function(first, end)` for pieces of the numbers below `count`.
template <class Function>
void in_pieces(std::size_t count, std::size_t fewest, const Function& function) {
  tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count, fewest), [&](const auto& range) {
    function(static_cast<std::uint32_t>(range.begin()), static_cast<std::uint32_t>(range.end()));
  });
}

class CpuBackend final : public Backend {
 public:
  Totals label(const GraphJob& job) override {
    Totals totals{};
    run_steps(*this, job, &totals);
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

  template <class T>
  T* room(Scratch use, std::size_t count) {
    HostArray<std::byte>& memory = memory_.at(static_cast<std::size_t>(use));
    memory.reset(count * sizeof(T));
    return reinterpret_cast<T*>(memory.data());
  }

  template <class T>
  static void clear(T* memory, std::size_t count) {
    tbb::parallel_for(tbb::blocked_range<T*>(memory, memory + count, fewest_per_task),
                      [](const auto& range) { std::fill(range.begin(), range.end(), T{}); });
  }

  template <class Step>
  static void for_each(std::uint32_t count, const Step& step) {
    in_pieces(count, fewest_per_task, [&](std::uint32_t first, std::uint32_t end) {
      const Step local = step;
      for (std::uint32_t number = first; number < end; ++number) local(number);
    });
  }

  template <class Step>
  static void count_if(std::uint32_t count, const Step& step, std::uint32_t* total) {
    in_pieces(count, fewest_per_task, [&](std::uint32_t first, std::uint32_t end) {
      const Step local = step;
      std::uint32_t found = 0;
      for (std::uint32_t number = first; number < end; ++number) found += local(number);
      atomic::add(*total, found);
    });
  }

  template <class Step>
  static void mark(std::uint32_t count, const Step& step, Marks* marks) {
    const std::size_t words = (count - 1) / nodes_per_marks + 1;
    in_pieces(words, fewest_per_task / nodes_per_marks, [&](std::uint32_t first, std::uint32_t end) {
      for (std::uint32_t word = first; word < end; ++word) {
        const std::uint32_t base = word * nodes_per_marks;
        std::uint32_t bits = 0;
        for (unsigned bit = 0; bit < std::min(nodes_per_marks, count - base); ++bit) {
          bits |= static_cast<std::uint32_t>(step(base + bit)) << bit;
        }
        marks[word] = {bits, count_bits(bits)};
      }
    });
  }

  static void add_up(Marks* marks, std::uint32_t count) {
    std::partial_sum(marks, marks + count, marks, AddMarks{});
  }

 private:
  std::array<HostArray<std::byte>, static_cast<std::size_t>(Scratch::count)> memory_;
};

}  // namespace

std::unique_ptr<Backend> make_cpu_backend() { return std::make_unique<CpuBackend>(); }

}  // namespace blobscope::graph
