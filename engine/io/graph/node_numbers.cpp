#include "engine/io/graph/node_numbers.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <numeric>
#include <random>
#include <vector>

namespace blobscope::io {
namespace {

constexpr std::size_t block = std::size_t{1} << 14;
/// How many steps before its use a far place in memory is asked for.
constexpr std::size_t ahead = 32;

std::size_t blocks_in(std::size_t count) { return (count + block - 1) / block; }

/// Calls `work(first, end)` for each block of indices below `count`, on all threads.
template <class Work>
void in_blocks(std::size_t count, Work work) {
  tbb::parallel_for(std::size_t{0}, count, block,
                    [&](std::size_t first) { work(first, std::min(first + block, count)); });
}

HostArray<std::uint64_t> zeros(std::size_t count) {
  HostArray<std::uint64_t> words(count);
  in_blocks(count, [&](std::size_t first, std::size_t end) { std::fill_n(&words[first], end - first, 0); });
  return words;
}

/// For each block of `words`, the sum of `weigh` over those before it; and last, the total.
template <class Weigh>
std::vector<std::size_t> sums_before(const HostArray<std::uint64_t>& words, Weigh weigh) {
  std::vector<std::size_t> sums(blocks_in(words.size()) + 1);
  in_blocks(words.size(), [&](std::size_t first, std::size_t end) {
    sums[first / block + 1] =
        std::transform_reduce(words.data() + first, words.data() + end, std::size_t{0}, std::plus{}, weigh);
  });
  std::partial_sum(sums.begin(), sums.end(), sums.begin());
  return sums;
}

/// A bit for each number from `lowest` on, which is set if it is among `ends`.
HostArray<std::uint64_t> bit_set_of(std::span<const std::uint64_t> ends, std::uint64_t lowest,
                                    std::uint64_t range) {
  // Threads would fight over the cache lines of a small set, so they get copies.
  const std::size_t size = range / 64 + 1;
  const auto threads = static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
  const std::size_t copies = std::clamp<std::size_t>(ends.size() / size / 4, 1, threads);
  HostArray<std::uint64_t> words = zeros(copies * size);
  in_blocks(ends.size(), [&](std::size_t first, std::size_t end) {
    std::uint64_t* const own =
        &words[static_cast<std::size_t>(tbb::this_task_arena::current_thread_index()) % copies * size];
    for (const std::uint64_t id : ends.subspan(first, end - first)) {
      const std::atomic_ref word(own[(id - lowest) / 64]);
      const std::uint64_t bit = std::uint64_t{1} << ((id - lowest) % 64);
      if ((word.load(std::memory_order_relaxed) & bit) == 0) word.fetch_or(bit, std::memory_order_relaxed);
    }
  });
  in_blocks(size, [&](std::size_t first, std::size_t end) {
    for (std::size_t copy = 1; copy < copies; ++copy) {
      for (std::size_t index = first; index < end; ++index) words[index] |= words[copy * size + index];
    }
  });
  words.reset(size);
  return words;
}

/// For ids that lie close together: a node is the count of the bits before its own.
void number_by_bits(std::span<const std::uint64_t> ends, std::uint64_t lowest, std::uint64_t range,
                    EdgeList& graph) {
  const HostArray<std::uint64_t> words = bit_set_of(ends, lowest, range);
  const auto starts = sums_before(words, [](std::uint64_t word) { return std::popcount(word); });
  graph.ids.reset(starts.back());
  HostArray<std::uint32_t> nodes_before(words.size());
  in_blocks(words.size(), [&](std::size_t first, std::size_t end) {
    for (std::size_t index = first, node = starts[first / block]; index < end; ++index) {
      nodes_before[index] = static_cast<std::uint32_t>(node);
      for (std::uint64_t word = words[index]; word != 0; word &= word - 1) {
        graph.ids[node++] = lowest + index * 64 + static_cast<std::uint64_t>(std::countr_zero(word));
      }
    }
  });
  in_blocks(ends.size(), [&](std::size_t first, std::size_t end) {
    for (std::size_t index = first; index < end; ++index) {
      const std::uint64_t place = ends[index] - lowest;
      const std::uint64_t below = words[place / 64] & ((std::uint64_t{1} << (place % 64)) - 1);
      graph.ends[index] = nodes_before[place / 64] + static_cast<std::uint32_t>(std::popcount(below));
    }
  });
}

/// A hash set of `ends` less `lowest`, with each end's slot in `slots`. Slot 0 stands for the key 0, which
/// elsewhere marks a free slot.
HostArray<std::uint64_t> hash_set_of(std::span<const std::uint64_t> ends, std::uint64_t lowest,
                                     HostArray<std::uint32_t>& slots) {
  HostArray<std::uint64_t> keys = zeros(std::min<std::size_t>(ends.size() + ends.size() / 4 + 2, UINT32_MAX));
  // With a random seed, no pattern in a file's ids can crowd the set.
  const auto home_of = [seed = std::random_device{}(), room = keys.size() - 1](std::uint64_t id) {
    const std::uint64_t mixed = (id ^ seed) * 0x9e3779b97f4a7c15;
    return 1 + ((((mixed ^ (mixed >> 32)) * 0xd6e8feb86659fd93) >> 32) * room >> 32);
  };
  const auto insert = [&](std::uint64_t id) {
    for (std::size_t slot = home_of(id);; slot = slot + 1 == keys.size() ? 1 : slot + 1) {
      const std::atomic_ref key(keys[slot]);
      std::uint64_t found = key.load(std::memory_order_relaxed);
      if (found == 0 && key.compare_exchange_strong(found, id - lowest, std::memory_order_relaxed))
        return slot;
      if (found == id - lowest) return slot;
    }
  };
  in_blocks(ends.size(), [&](std::size_t first, std::size_t end) {
    for (std::size_t index = first; index < end; ++index) {
      if (index + ahead < end) __builtin_prefetch(&keys[home_of(ends[index + ahead])]);
      slots[index] = ends[index] == lowest ? 0 : static_cast<std::uint32_t>(insert(ends[index]));
    }
  });
  return keys;
}

/// For scattered ids: only the distinct ones are sorted.
void number_by_hashing(std::span<const std::uint64_t> ends, std::uint64_t lowest, EdgeList& graph) {
  HostArray<std::uint64_t> set = hash_set_of(ends, lowest, graph.ends);
  struct Entry {
    std::uint64_t key;
    std::size_t slot;
  };
  const auto starts = sums_before(set, [](std::uint64_t key) { return key != 0 ? 1U : 0U; });
  HostArray<Entry> entries(starts.back() + 1);
  entries[starts.back()] = {0, 0};
  in_blocks(set.size(), [&](std::size_t first, std::size_t) {
    for (std::size_t slot = first, next = starts[first / block]; next < starts[first / block + 1]; ++slot) {
      entries[next] = {set[slot], slot};
      next += set[slot] != 0 ? 1 : 0;
    }
  });
  tbb::parallel_sort(entries, [](const Entry& a, const Entry& b) { return a.key < b.key; });
  graph.ids.reset(entries.size());
  // Each slot now takes its key's node.
  in_blocks(entries.size(), [&](std::size_t first, std::size_t end) {
    for (std::size_t node = first; node < end; ++node) {
      graph.ids[node] = lowest + entries[node].key;
      set[entries[node].slot] = node;
    }
  });
  in_blocks(ends.size(), [&](std::size_t first, std::size_t end) {
    for (std::size_t index = first; index < end; ++index) {
      graph.ends[index] = static_cast<std::uint32_t>(set[graph.ends[index]]);
    }
  });
}

}  // namespace

EdgeList number_nodes(std::span<const std::uint64_t> ends, bool signed_ids) {
  EdgeList graph{.signed_ids = signed_ids, .ends = HostArray<std::uint32_t>(ends.size())};
  if (ends.empty()) return graph;
  const std::uint64_t flip = order_flip(signed_ids);
  std::vector<std::uint64_t> extremes(2 * blocks_in(ends.size()));
  in_blocks(ends.size(), [&](std::size_t first, std::size_t end) {
    std::uint64_t low = UINT64_MAX;
    std::uint64_t high = 0;
    for (const std::uint64_t id : ends.subspan(first, end - first)) {
      low = std::min(low, id ^ flip);
      high = std::max(high, id ^ flip);
    }
    extremes[2 * (first / block)] = low;
    extremes[2 * (first / block) + 1] = high;
  });
  const auto [low, high] = std::ranges::minmax(extremes);
  if ((high - low) / 32 <= ends.size()) {
    number_by_bits(ends, low ^ flip, high - low, graph);
  } else {
    number_by_hashing(ends, low ^ flip, graph);
  }
  return graph;
}

}  // namespace blobscope::io
