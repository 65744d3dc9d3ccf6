#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/core/component.hpp"
#include "engine/core/shape.hpp"

namespace blobscope {

/// Which components to keep. Sizes are in voxels, and inclusive.
struct Filters {
  std::optional<std::uint64_t> min_size{};
  std::optional<std::uint64_t> max_size{};
  bool exclude_border = false;
  /// Applies after the others. A tie goes to the earlier label.
  std::optional<std::uint64_t> largest{};

  bool operator==(const Filters&) const = default;
};

/// An axis of length 1 has no border.
bool touches_border(const Component& component, Shape shape);

/// Drops the rows that fail. Returns each old label's new one, 0 if dropped, indexed by the old label.
std::vector<std::uint32_t> apply_filters(const Filters& filters, Shape shape, ComponentTable& table);

/// The rows that pass, rising.
std::vector<std::uint32_t> rows_passing(const Filters& filters, Shape shape, const ComponentTable& table);

/// Leaves the `count` largest of these rising rows. A tie goes to the earlier one.
void keep_largest(std::uint64_t count, const ComponentTable& table, std::vector<std::uint32_t>& rows);

/// Drops all but these rising rows. Returns the new labels likewise.
std::vector<std::uint32_t> keep_rows(std::span<const std::uint32_t> kept, ComponentTable& table);

}  // namespace blobscope
