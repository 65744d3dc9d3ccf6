#include "engine/measure/filters.hpp"

#include <algorithm>
#include <functional>

namespace blobscope {

bool touches_border(const Component& component, Shape shape) {
  for (int axis = 0; axis < 3; ++axis) {
    if (shape[axis] > 1 && (component.min[axis] == 0 || component.max[axis] == shape[axis] - 1)) return true;
  }
  return false;
}

std::vector<std::uint32_t> rows_passing(const Filters& filters, Shape shape, const ComponentTable& table) {
  std::vector<std::uint32_t> kept;
  for (std::uint32_t row = 0; row < table.size(); ++row) {
    const Component& component = table[row];
    if (component.voxels >= filters.min_size.value_or(0) &&
        component.voxels <= filters.max_size.value_or(component.voxels) &&
        !(filters.exclude_border && touches_border(component, shape))) {
      kept.push_back(row);
    }
  }
  if (filters.largest) keep_largest(*filters.largest, table, kept);
  return kept;
}

std::vector<std::uint32_t> apply_filters(const Filters& filters, Shape shape, ComponentTable& table) {
  return keep_rows(rows_passing(filters, shape, table), table);
}

void keep_largest(std::uint64_t count, const ComponentTable& table, std::vector<std::uint32_t>& rows) {
  if (count >= rows.size()) return;
  const auto end = rows.begin() + static_cast<std::ptrdiff_t>(count);
  std::ranges::nth_element(rows, end, std::greater{},
                           [&](std::uint32_t row) { return std::pair(table[row].voxels, ~row); });
  rows.erase(end, rows.end());
  std::ranges::sort(rows);
}

std::vector<std::uint32_t> keep_rows(std::span<const std::uint32_t> kept, ComponentTable& table) {
  std::vector<std::uint32_t> new_labels(table.size() + 1);
  for (std::uint32_t count = 0; const std::uint32_t row : kept) {
    table[count] = table[row];
    new_labels[row + 1] = ++count;
  }
  table.reset(kept.size());
  return new_labels;
}

}  // namespace blobscope
