// Every voxel climbs to a summit, which splits the image into hills. A voxel is joined to its summit at every
// threshold that keeps it, so only the passes between hills need a union-find, taken from the highest down.

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/core/progress.hpp"
#include "engine/measure/count_curve_backends.hpp"

namespace blobscope::terrain {
namespace {

struct Terrain : Layout {
  HostArray<Level> levels;

  /// Calls `visit(row, first index)` on all threads.
  template <class Visit>
  void for_each_row(const std::stop_token& stop, const Visit& visit) const {
    // Short tasks, so that threads soon return to more urgent work.
    const auto grain = static_cast<std::size_t>(1 + (1 << 16) / shape.x);
    const auto visit_rows = [&](const auto& rows) {
      give_up_if(stop);
      for (std::int64_t row = rows.begin(); row < rows.end(); ++row) visit(row, row_start(row));
    };
    tbb::parallel_for(tbb::blocked_range<std::int64_t>(0, shape.y * shape.z, grain), visit_rows,
                      tbb::simple_partitioner());
  }
};

Terrain terrain_of(const Image& grey, const Layout& layout, const Scale& scale, const std::stop_token& stop) {
  const Shape shape = grey.shape();
  Terrain terrain{layout, HostArray<Level>(Layout::size_of(shape))};
  std::ranges::fill(terrain.levels, 0);
  visit_voxel_type(grey.type(), [&]<class T>(T) {
    terrain.for_each_row(stop, [&](std::int64_t row, std::int64_t start) {
      for (std::int64_t x = 0; x < shape.x; ++x) {
        terrain.levels[start + x] = scale.level_of(static_cast<double>(grey.values<T>()[row * shape.x + x]));
      }
    });
  });
  return terrain;
}

struct Hills {
  /// Numbered from 0, for each voxel above level 0.
  HostArray<Index> of_voxel;
  std::vector<Level> summits;
};

Hills hills_of(const Terrain& terrain, const std::stop_token& stop) {
  const HostArray<Level>& levels = terrain.levels;
  Hills hills{HostArray<Index>(levels.size()), {}};
  HostArray<Index>& up = hills.of_voxel;
  terrain.for_each_row(stop, [&](std::int64_t, std::int64_t start) {
    for (std::int64_t voxel = start; voxel < start + terrain.shape.x; ++voxel) {
      if (levels[voxel] != 0) up[voxel] = terrain.uphill(levels.data(), voxel);
    }
  });

  constexpr Index numbered = Index{1} << 31;
  for (Index voxel = 0; voxel < levels.size(); ++voxel) {
    if (voxel % level_count == 0) give_up_if(stop);
    if (levels[voxel] == 0) continue;
    Index top = voxel;
    while (up[top] < numbered && up[top] != top) top = up[top];
    if (up[top] == top) {
      up[top] = numbered + static_cast<Index>(hills.summits.size());
      hills.summits.push_back(levels[top]);
    }
    for (Index at = voxel; at != top;) at = std::exchange(up[at], up[top]);
  }
  for (Index voxel = 0; voxel < levels.size(); ++voxel)
    up[voxel] = levels[voxel] == 0 ? 0 : up[voxel] - numbered;
  return hills;
}

struct Pass {
  Index first = 0;
  Index second = 0;
  Level level = 0;
};

/// The highest first. A pair of hills may have lower ones too.
std::vector<Pass> passes_between(const Terrain& terrain, const Hills& hills, const std::stop_token& stop) {
  struct Found {
    std::vector<Pass> recent = std::vector<Pass>(1 << 18);
    std::vector<Pass> older;
  };
  tbb::enumerable_thread_specific<Found> threads;
  terrain.for_each_row(stop, [&](std::int64_t, std::int64_t start) {
    Found& found = threads.local();
    for (std::int64_t voxel = start; voxel < start + terrain.shape.x; ++voxel) {
      terrain.for_each_pass(terrain.levels.data(), hills.of_voxel.data(), voxel,
                            [&](Index own, Index other, Level level) {
                              const auto [first, second] = std::minmax(own, other);
                              Pass& slot = found.recent[(first * 0x9E3779B1U + second * 0x85EBCA6BU) >> 14];
                              if (slot.first != first || slot.second != second) {
                                if (slot.level > 0) found.older.push_back(slot);
                                slot = {first, second, level};
                              }
                              slot.level = std::max(slot.level, level);
                            });
    }
  });
  std::vector<Pass> passes;
  for (Found& found : threads) {
    passes.insert(passes.end(), found.recent.begin(), found.recent.end());
    passes.insert(passes.end(), found.older.begin(), found.older.end());
    found.older = {};
  }
  tbb::parallel_sort(passes, [](const Pass& a, const Pass& b) { return a.level > b.level; });
  return passes;
}

/// Entries `starts[level]` to `starts[level + 1]` name the hills that gain a voxel at that level.
struct Growth {
  std::vector<std::size_t> starts = std::vector<std::size_t>(level_count + 2);
  std::vector<Index> hills;
};

template <class Hill>
Growth growth_of(std::span<const Level> levels, const Hill& hill_at) {
  Growth growth;
  for (const Level level : levels) growth.starts[level + 2] += level > 0 ? 1 : 0;
  std::partial_sum(growth.starts.begin(), growth.starts.end(), growth.starts.begin());
  growth.hills.resize(growth.starts.back());
  for (Index index = 0; index < levels.size(); ++index) {
    if (levels[index] > 0) growth.hills[growth.starts[levels[index] + 1]++] = hill_at(index);
  }
  return growth;
}

/// Hills that have joined, and how many of their groups are within the size limits.
class Ranges {
 public:
  Ranges(std::size_t hills, const CurveOptions& options) : options_(options), parents_(hills), sizes_(hills) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  std::uint32_t count() const { return count_; }
  void grow(Index hill) {
    Index& size = sizes_[root_of(hill)];
    count_ += counts(size + 1) - counts(size);
    ++size;
  }

  void join(const Pass& pass) {
    Index large = root_of(pass.first);
    Index small = root_of(pass.second);
    if (large == small) return;
    if (sizes_[large] < sizes_[small]) std::swap(large, small);
    count_ += counts(sizes_[large] + sizes_[small]) - counts(sizes_[large]) - counts(sizes_[small]);
    sizes_[large] += sizes_[small];
    parents_[small] = large;
  }

 private:
  std::uint32_t counts(std::uint64_t size) const { return is_counted(size, options_) ? 1 : 0; }

  Index root_of(Index hill) {
    while (parents_[hill] != hill) hill = parents_[hill] = parents_[parents_[hill]];
    return hill;
  }

  CurveOptions options_;
  std::vector<Index> parents_;
  std::vector<Index> sizes_;
  std::uint32_t count_ = 0;
};

}  // namespace

std::vector<std::uint32_t> count_on_cpu(const Image& grey, const Layout& layout, const Scale& scale,
                                        const CurveOptions& options, const std::stop_token& stop) {
  const Terrain terrain = terrain_of(grey, layout, scale, stop);
  const Hills hills = hills_of(terrain, stop);
  const std::vector<Pass> passes = passes_between(terrain, hills, stop);
  // Where size does not matter, a summit can stand for its whole hill.
  const Growth growth = limits_size(options)
                            ? growth_of(terrain.levels, [&](Index voxel) { return hills.of_voxel[voxel]; })
                            : growth_of(hills.summits, [](Index hill) { return hill; });

  Ranges ranges(hills.summits.size(), options);
  std::vector<std::uint32_t> by_level(level_count);
  auto pass = passes.begin();
  for (std::size_t level = level_count - 1; level > 0; --level) {
    give_up_if(stop);
    for (auto entry = growth.starts[level]; entry < growth.starts[level + 1]; ++entry)
      ranges.grow(growth.hills[entry]);
    for (; pass != passes.end() && pass->level == level; ++pass) ranges.join(*pass);
    by_level[level] = ranges.count();
  }
  return by_level;
}

}  // namespace blobscope::terrain
