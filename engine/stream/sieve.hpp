#pragma once

#include "engine/stream/store.hpp"

namespace blobscope::stream {

/// Applies the filters to the components that start in each slab, in the order of these calls.
class Sieve {
 public:
  Sieve(const Job& job, Store& store) : job_(job), needs_(job), store_(store) {}

  /// Stores a slab's components and their first pieces, but those that fail a filter on their rows so far.
  void take(Store::Slab& slab, Rows& rows, Indices& starts) const;
  void filter_by_forms() const;
  void keep_largest(const Plan& plan) const;

 private:
  /// Applies the ranges that need forms, or else the others.
  Indices within_ranges(const Rows& rows, Indices kept, bool forms) const;
  /// Leaves the rows that `choose(rows)` returns.
  template <class Choose>
  void keep_in_each_slab(const Choose& choose) const;
  void save(Store::Slab& slab, const Rows& rows, const Indices& starts) const;

  const Job& job_;
  Needs needs_;
  Store& store_;
};

}  // namespace blobscope::stream
