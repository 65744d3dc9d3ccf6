#pragma once

#include <array>

#include "engine/classic/steps/labels.hpp"
#include "engine/label/steps/bits.hpp"

// The published algorithms end with a root's number in each pixel. These steps turn that into 1..N, in the
// order of the components' first voxels.
namespace blobscope::classic {

/// Roots of blocks lie at least two cells apart, so `firsts` has an entry for every other cell.
template <class Observer>
struct FindFirstVoxel {
  Labels<Observer> labels;
  std::uint32_t* firsts;

  BLOBSCOPE_SHARED void operator()(const Index& at) const {
    const std::uint32_t root = labels.cells[at.x];
    if (root != 0 && at.x + 1 < firsts[root / 2]) atomic_min(firsts + root / 2, at.x + 1);
  }
};

/// A bit for each first voxel, and a tree of counts that tells how many come before any of them.
struct Ranks {
  static constexpr unsigned fan = 32;

  /// Null if each root is its component's first voxel.
  const std::uint32_t* firsts;
  std::uint32_t* words;
  /// Level 0 has an entry for each word, and each further level one for `fan` entries. An entry counts those
  /// before it among its siblings.
  std::array<std::uint32_t*, 7> levels;
  unsigned level_count;

  BLOBSCOPE_SHARED std::uint32_t first_of(std::uint32_t root) const {
    return (firsts != nullptr ? firsts[root / 2] : root) - 1;
  }

  BLOBSCOPE_SHARED std::uint32_t before(std::uint32_t cell) const {
    std::uint32_t entry = cell / 32;
    std::uint32_t rank = count_bits(words[entry] & first_bits<std::uint32_t>(cell % 32));
    for (unsigned level = 0; level < level_count; ++level, entry /= fan) rank += levels[level][entry];
    return rank;
  }
};

template <class Observer>
struct MarkFirstVoxels {
  static constexpr std::uint32_t warps = 8;

  Labels<Observer> labels;
  Ranks ranks;

  template <class Block>
  BLOBSCOPE_SHARED void operator()(const Block& block) const {
    block.each_warp([&](const auto& warp) {
      const std::uint32_t word = block.index.x * warps + warp.index;
      if (word * 32 >= labels.size.count()) return;
      const std::uint32_t bits = warp.ballot([&](unsigned lane) {
        const std::uint32_t cell = word * 32 + lane;
        const std::uint32_t root = cell < labels.size.count() ? labels.load(cell) : 0;
        return root != 0 && ranks.first_of(root) == cell;
      });
      warp.each([&](unsigned lane) {
        if (lane != 0) return;
        ranks.words[word] = bits;
        ranks.levels[0][word] = count_bits(bits);
      });
    });
  }
};

struct SumSiblings {
  std::uint32_t* counts;
  std::uint32_t size;
  std::uint32_t* sums;

  BLOBSCOPE_SHARED void operator()(const Index& at) const {
    std::uint32_t sum = 0;
    for (std::uint32_t entry = at.x * Ranks::fan; entry < size && entry / Ranks::fan == at.x; ++entry) {
      const std::uint32_t count = counts[entry];
      counts[entry] = sum;
      sum += count;
    }
    sums[at.x] = sum;
  }
};

template <class Observer>
struct TakeRank {
  Labels<Observer> labels;
  Ranks ranks;

  BLOBSCOPE_SHARED void operator()(const Index& at) const {
    const std::uint32_t root = labels.load(at.x);
    if (root != 0) labels.store(at.x, ranks.before(ranks.first_of(root)) + 1, true);
  }
};

struct RaiseLabel {
  std::uint32_t* labels;
  std::uint32_t by;

  BLOBSCOPE_SHARED void operator()(const Index& at) const {
    if (labels[at.x] != 0) labels[at.x] += by;
  }
};

/// Returns the number of components. With `block_roots`, a root need not be its component's first voxel.
template <class Machine, class Observer>
std::uint32_t renumber(Machine& machine, const Labels<Observer>& labels, bool block_roots) {
  const std::uint32_t cells = labels.size.count();
  labels.observer.phase("renumber");
  Ranks ranks{};
  if (block_roots) {
    auto* firsts = machine.template scratch<std::uint32_t>(Scratch::firsts, cells / 2 + 1);
    machine.fill(firsts, 0xff, cells / 2 + 1);
    machine.for_each({cells}, line_threads, FindFirstVoxel<Observer>{labels, firsts});
    ranks.firsts = firsts;
  }
  std::uint32_t size = parts_of(cells, 32);
  ranks.words = machine.template scratch<std::uint32_t>(Scratch::roots, size);
  ranks.levels[0] = machine.template scratch<std::uint32_t>(Scratch::ranks, 2 * size + ranks.levels.size());
  constexpr Index threads{32, MarkFirstVoxels<Observer>::warps};
  machine.launch({parts_of(size, threads.y)}, threads, MarkFirstVoxels<Observer>{labels, ranks});
  for (; size > 1; size = parts_of(size, Ranks::fan), ++ranks.level_count) {
    std::uint32_t* counts = ranks.levels[ranks.level_count];
    ranks.levels[ranks.level_count + 1] = counts + size;
    machine.for_each({parts_of(size, Ranks::fan)}, line_threads, SumSiblings{counts, size, counts + size});
  }
  machine.for_each({cells}, line_threads, TakeRank<Observer>{labels, ranks});
  const std::uint32_t count = machine.fetch(ranks.levels[ranks.level_count]);
  labels.observer.note("renumber", {0, 0, 0, 0}, count);
  return count;
}

}  // namespace blobscope::classic
