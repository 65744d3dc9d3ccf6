#pragma once

#include <set>

#include "engine/core/image.hpp"
#include "engine/core/rule.hpp"

namespace blobscope {

/// If a grey image has at most two values besides NaN: the lower and the higher one.
std::optional<std::pair<Value, Value>> two_values_of(const Image& grey);

/// Whether all values are whole, and at least 70% of the nonzero voxels equal the one before them along x.
bool looks_like_label_map(const Image& grey);

/// What those two tests need to know of an image that comes in parts of whole rows.
struct SegmentationClues {
  /// Besides NaN. Counting stops at three.
  std::set<Value> values{};
  bool whole_numbers = true;
  /// Counted only while all values are whole.
  std::uint64_t nonzero = 0;
  std::uint64_t repeated = 0;

  void add(const SegmentationClues& part);
  std::optional<std::pair<Value, Value>> two_values() const;
  bool looks_like_label_map() const;
  bool is_segmentation() const { return two_values() || looks_like_label_map(); }
};

SegmentationClues clues_in(const Image& grey);

}  // namespace blobscope
