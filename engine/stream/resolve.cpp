#include <numeric>

#include "engine/blocks/groups.hpp"
#include "engine/stream/quota.hpp"
#include "engine/stream/store.hpp"

namespace blobscope::stream {
namespace {

using Indices = std::vector<std::uint32_t>;

/// A piece, and an earlier one of the same component, both counted from 0 in their slabs.
struct Parent {
  std::uint32_t piece;
  std::uint32_t parent;
};

/// A slab whose pieces hold all that joins them through later slabs.
struct OpenSlab {
  OpenSlab() = default;
  OpenSlab(const Store::Slab& slab, const ScratchFile& file)
      : rows(slab.rows.load(file)), roots(slab.pieces) {
    std::iota(roots.begin(), roots.end(), 0);
  }

  Rows rows;
  /// For each piece, the first one in the slab that it is known to join.
  Indices roots;
};

class Resolver {
 public:
  Resolver(const Job& job, const Plan& plan, Store& store)
      : job_(job),
        needs_(job),
        store_(store),
        quota_(job.settings.refinement.per_class, plan.most_pieces / 4 + 1024) {}

  /// A component that does not reach the slab before is complete, and starts in this one.
  void add_up(const Progress& progress) {
    OpenSlab later(store_.slabs.back(), store_.file);
    for (std::size_t index = store_.slabs.size(); index-- > 0;) {
      Store::Slab& slab = store_.slabs[index];
      OpenSlab earlier;
      std::vector<Parent> to_slab_before;
      if (index > 0) {
        earlier = {store_.slabs[index - 1], store_.file};
        to_slab_before = join(earlier, later, store_.file.load<std::vector<blocks::Link>>(slab.links));
      }
      close(slab, later, to_slab_before);
      later = std::move(earlier);
      progress.reach(store_.slabs.size() - index, store_.slabs.size());
    }
  }

  void keep_largest(std::uint64_t count) {
    quota_.share_out(count);
    for (Store::Slab& slab : store_.slabs) {
      Rows rows = slab.rows.load(store_.file);
      auto starts = store_.file.load<Indices>(slab.starts);
      const Indices kept = quota_.take(rows);
      rows.keep(kept);
      keep_entries(kept, starts);
      save(slab, rows, starts);
    }
  }

  void number(StoredLabels& labels, const Progress& progress) const {
    std::uint32_t count = 0;
    Indices before;
    for (std::size_t index = 0; const Store::Slab& slab : store_.slabs) {
      Indices map(std::size_t{slab.pieces} + 1);
      for (const std::uint32_t start : store_.file.load<Indices>(slab.starts)) map[start + 1] = ++count;
      for (const auto& [links, from] : {std::pair{slab.to_slab_before, &before}, {slab.within_slab, &map}}) {
        for (const auto [piece, parent] : store_.file.load<std::vector<Parent>>(links))
          map[piece + 1] = (*from)[parent + 1];
      }
      labels.renumber(index++, map);
      before = std::move(map);
      progress.reach(index, store_.slabs.size());
    }
  }

 private:
  /// Adds each group's pieces to its first one, which lies in the earlier slab: pieces of one slab meet in a
  /// seam only through the other. Returns the parents of the later slab's roots that have one.
  static std::vector<Parent> join(OpenSlab& earlier, const OpenSlab& later, std::vector<blocks::Link> links) {
    for (blocks::Link& link : links) {
      for (blocks::Piece* end : {&link.a, &link.b}) {
        if (blocks::block_of(*end) == 1)
          *end = blocks::piece_of(1, later.roots[blocks::label_of(*end) - 1] + 1);
      }
    }
    const blocks::Groups groups(std::move(links));
    constexpr std::uint32_t none = UINT32_MAX;
    Indices firsts(groups.size(), none);
    groups.for_each_in(0, [&](std::uint32_t label, std::uint32_t group) {
      const std::uint32_t piece = label - 1;
      earlier.roots[piece] = firsts[group] = std::min(firsts[group], piece);
      if (firsts[group] != piece) earlier.rows.add(firsts[group], earlier.rows, piece);
    });
    std::vector<Parent> parents;
    groups.for_each_in(1, [&](std::uint32_t label, std::uint32_t group) {
      earlier.rows.add(firsts[group], later.rows, label - 1);
      parents.push_back({label - 1, firsts[group]});
    });
    return parents;
  }

  void close(Store::Slab& slab, OpenSlab& open, const std::vector<Parent>& to_slab_before) {
    Indices starts;
    starts.reserve(slab.pieces - to_slab_before.size());
    std::vector<Parent> within_slab;
    auto linked = to_slab_before.begin();
    for (std::uint32_t piece = 0; piece < slab.pieces; ++piece) {
      if (open.roots[piece] != piece) {
        within_slab.push_back({piece, open.roots[piece]});
      } else if (linked != to_slab_before.end() && linked->piece == piece) {
        ++linked;
      } else {
        starts.push_back(piece);
      }
    }
    if (store_.labels) {
      store_.file.store(to_slab_before, slab.to_slab_before = slab.links);
      store_.file.store(within_slab, slab.within_slab);
    }
    open.rows.keep(starts);
    if (needs_.filters) filter(open.rows, starts);
    save(slab, open.rows, starts);
  }

  /// Applies the filters that look at one row alone.
  void filter(Rows& rows, Indices& starts) {
    const Settings& settings = job_.settings;
    Filters filters = settings.filters;
    filters.largest.reset();
    Indices kept = rows_passing(filters, job_.input.image->shape(), rows.table);
    const Measurements measurements = measurements_of(rows, job_.input.image);
    for (const ColumnRange& range : settings.refinement.ranges) {
      keep_within(range, column_of(range, needs_.columns), measurements, kept);
    }
    rows.keep(kept);
    keep_entries(kept, starts);
    if (settings.filters.largest) quota_.count(rows);
  }

  void save(Store::Slab& slab, const Rows& rows, const Indices& starts) {
    slab.components = static_cast<std::uint32_t>(starts.size());
    if (store_.labels || needs_.filters) store_.file.store(starts, slab.starts);
    if (!needs_.table) return;
    slab.rows.store(rows, store_.file);
    slab.voxels = 0;
    for (const Component& component : rows.table) slab.voxels += component.voxels;
  }

  const Job& job_;
  Needs needs_;
  Store& store_;
  Quota quota_;
};

}  // namespace

void resolve(const Job& job, const Plan& plan, Store& store, const Progress& progress) {
  Resolver resolver(job, plan, store);
  resolver.add_up(progress.part(0, 0.6));
  if (const auto largest = job.settings.filters.largest) resolver.keep_largest(*largest);
  std::uint64_t components = 0;
  for (const Store::Slab& slab : store.slabs) components += slab.components;
  blocks::require_countable(components);
  if (store.labels) resolver.number(*store.labels, progress.part(0.6, 1));
}

}  // namespace blobscope::stream
