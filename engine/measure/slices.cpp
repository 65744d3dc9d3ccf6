#include "engine/measure/slices.hpp"

#include <algorithm>

namespace blobscope {

void stack_slices(ComponentTable& table, std::span<const std::uint32_t> counts, Shape volume) {
  Component* next = table.data();
  for (std::uint32_t z = 0; z < counts.size(); ++z) {
    for (Component& component : std::span(std::exchange(next, next + counts[z]), counts[z])) {
      component.min[2] = component.max[2] = z;
      component.sum[2] = component.voxels * z;
      component.first_voxel += static_cast<std::uint64_t>(z * volume.x * volume.y);
    }
  }
}

std::uint32_t number_in_slice(const ComponentTable& table, std::size_t row) {
  const Component* const own = &table[row];
  return static_cast<std::uint32_t>(own - std::ranges::lower_bound(table, slice_of(*own), {}, slice_of)) + 1;
}

std::vector<std::uint32_t> counts_by_slice(const ComponentTable& table, Shape volume) {
  std::vector<std::uint32_t> counts(static_cast<std::size_t>(volume.z));
  for (const Component& component : table) ++counts[slice_of(component)];
  return counts;
}

}  // namespace blobscope
