#include "engine/stream/sieve.hpp"

#include <numeric>

#include "engine/stream/quota.hpp"

namespace blobscope::stream {

void Sieve::take(Store::Slab& slab, Rows& rows, Indices& starts) const {
  if (needs_.filters) {
    Filters filters = job_.settings.filters;
    filters.largest.reset();
    const Shape shape = job_.input.image->shape();
    const Indices kept = within_ranges(
        rows, rows_passing(filters, needs_.slices ? shape_of_slice(shape) : shape, rows.table), false);
    rows.keep(kept);
    keep_entries(kept, starts);
  }
  save(slab, rows, starts);
}

template <class Choose>
void Sieve::keep_in_each_slab(const Choose& choose) const {
  for (Store::Slab& slab : store_.slabs) {
    Rows rows = slab.rows.load(store_.file);
    auto starts = store_.file.load<Indices>(slab.starts);
    const Indices kept = choose(rows);
    rows.keep(kept);
    keep_entries(kept, starts);
    save(slab, rows, starts);
  }
}

void Sieve::filter_by_forms() const {
  if (job_.settings.refinement.ranges.empty()) return;
  keep_in_each_slab([&](const Rows& rows) {
    Indices all(rows.table.size());
    std::iota(all.begin(), all.end(), 0);
    return within_ranges(rows, std::move(all), true);
  });
}

void Sieve::keep_largest(const Plan& plan) const {
  const std::optional largest = job_.settings.filters.largest;
  if (!largest) return;
  const bool per_class = job_.settings.refinement.per_class;
  if (needs_.slices) {
    return keep_in_each_slab([&](const Rows& rows) {
      Quota own(true, per_class, plan.most_pieces);
      own.count(rows);
      own.share_out(*largest);
      return own.take(rows);
    });
  }
  Quota quota(false, per_class, plan.most_pieces / 4 + 1024);
  for (const Store::Slab& slab : store_.slabs) quota.count(slab.rows.load(store_.file));
  quota.share_out(*largest);
  keep_in_each_slab([&](const Rows& rows) { return quota.take(rows); });
}

Indices Sieve::within_ranges(const Rows& rows, Indices kept, bool forms) const {
  const Measurements measurements = measurements_of(rows, job_.input.image);
  for (const ColumnRange& range : job_.settings.refinement.ranges) {
    const Column& column = column_of(range, needs_.columns);
    if (needs_forms(column.measure) == forms) keep_within(range, column, measurements, kept);
  }
  return kept;
}

void Sieve::save(Store::Slab& slab, const Rows& rows, const Indices& starts) const {
  slab.components = static_cast<std::uint32_t>(starts.size());
  if (needs_.labels || needs_.filters) store_.file.store(starts, slab.starts);
  if (!needs_.table) return;
  slab.rows.store(rows, store_.file);
  slab.voxels = 0;
  for (const Component& component : rows.table) slab.voxels += component.voxels;
}

}  // namespace blobscope::stream
