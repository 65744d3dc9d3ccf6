#pragma once

#include <map>
#include <optional>

#include "engine/label/label.hpp"
#include "engine/measure/slices.hpp"
#include "engine/stream/rows.hpp"

namespace blobscope::stream {

/// Picks the largest components of each slice and class from rows that come in parts, by counting their sizes
/// first.
class Quota {
 public:
  Quota(bool per_slice, bool per_class, std::size_t most_sizes)
      : per_slice_(per_slice), per_class_(per_class), most_sizes_(most_sizes) {}

  void count(const Rows& rows) {
    for (std::uint32_t row = 0; row < rows.table.size(); ++row) ++places_[key_of(rows, row)];
    if (places_.size() > most_sizes_) throw TooManyPieces("there are too many classes to rank");
  }

  /// Leaves each size as many places as it can get.
  void share_out(std::uint64_t largest) {
    std::optional<Group> current;
    for (std::uint64_t left = 0; auto& [key, places] : places_) {
      if (std::exchange(current, key.first) != key.first) left = largest;
      places = std::min(places, left);
      left -= places;
    }
  }

  /// The parts must come in order, so that a tie goes to the earlier label.
  std::vector<std::uint32_t> take(const Rows& rows) {
    std::vector<std::uint32_t> kept;
    for (std::uint32_t row = 0; row < rows.table.size(); ++row) {
      std::uint64_t& places = places_[key_of(rows, row)];
      if (places == 0) continue;
      --places;
      kept.push_back(row);
    }
    return kept;
  }

 private:
  /// A slice and a class, and with them a size.
  using Group = std::pair<std::uint32_t, Value>;
  using Key = std::pair<Group, std::uint64_t>;

  Key key_of(const Rows& rows, std::uint32_t row) const {
    return {{per_slice_ ? slice_of(rows.table[row]) : 0, per_class_ ? rows.classes[row] : 0},
            rows.table[row].voxels};
  }

  bool per_slice_;
  bool per_class_;
  std::size_t most_sizes_;
  std::map<Key, std::uint64_t, std::greater<>> places_;
};

}  // namespace blobscope::stream
