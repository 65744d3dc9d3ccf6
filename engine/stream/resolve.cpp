#include <numeric>

#include "engine/blocks/groups.hpp"
#include "engine/stream/sieve.hpp"

namespace blobscope::stream {
namespace {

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

/// Adds each group's pieces to its first one, which lies in the earlier slab: pieces of one slab meet in a
/// seam only through the other. Returns the parents of the later slab's roots that have one.
std::vector<Parent> join(OpenSlab& earlier, const OpenSlab& later, std::vector<blocks::Link> links) {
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

/// Notes which pieces start a component, and which join an earlier one.
void close(Store::Slab& slab, OpenSlab& open, const std::vector<Parent>& to_slab_before, Store& store,
           const Sieve& sieve) {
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
  if (store.labels) {
    store.file.store(to_slab_before, slab.to_slab_before = slab.links);
    store.file.store(within_slab, slab.within_slab);
  }
  open.rows.keep(starts);
  sieve.take(slab, open.rows, starts);
}

/// A component that does not reach the slab before is complete, and starts in this one.
void add_up(Store& store, const Sieve& sieve, const Progress& progress) {
  OpenSlab later(store.slabs.back(), store.file);
  for (std::size_t index = store.slabs.size(); index-- > 0;) {
    Store::Slab& slab = store.slabs[index];
    OpenSlab earlier;
    std::vector<Parent> to_slab_before;
    if (index > 0) {
      earlier = {store.slabs[index - 1], store.file};
      to_slab_before = join(earlier, later, store.file.load<std::vector<blocks::Link>>(slab.links));
    }
    close(slab, later, to_slab_before, store, sieve);
    later = std::move(earlier);
    progress.reach(store.slabs.size() - index, store.slabs.size());
  }
}

void renumber(Store& store, const Progress& progress) {
  std::uint32_t count = 0;
  Indices numbers;
  for (std::size_t index = 0; const Store::Slab& slab : store.slabs) {
    numbers = store.numbers_in(slab, numbers, count);
    count += slab.components;
    store.labels->renumber(index++, numbers);
    progress.reach(index, store.slabs.size());
  }
}

}  // namespace

Indices Store::numbers_in(const Slab& slab, const Indices& before, std::uint32_t count) const {
  Indices numbers(std::size_t{slab.pieces} + 1);
  for (const std::uint32_t start : file.load<Indices>(slab.starts)) numbers[start + 1] = ++count;
  for (const auto [piece, parent] : file.load<std::vector<Parent>>(slab.to_slab_before))
    numbers[piece + 1] = before[parent + 1];
  for (const auto [piece, parent] : file.load<std::vector<Parent>>(slab.within_slab))
    numbers[piece + 1] = numbers[parent + 1];
  return numbers;
}

void resolve(const Job& job, const Plan& plan, Connectivity connectivity, Store& store,
             const Progress& progress) {
  const Sieve sieve(job, store);
  const bool forms = Needs(job).forms;
  add_up(store, sieve, progress.part(0, forms ? 0.1 : 0.6));
  if (forms) {
    measure_forms(*job.input.image, connectivity, store, progress.part(0.1, 0.9));
    sieve.filter_by_forms();
  }
  sieve.keep_largest(plan);
  std::uint64_t components = 0;
  for (const Store::Slab& slab : store.slabs) components += slab.components;
  blocks::require_countable(components);
  if (job.labels) renumber(store, progress.part(forms ? 0.9 : 0.6, 1));
}

}  // namespace blobscope::stream
