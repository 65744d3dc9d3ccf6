#include "engine/measure/slices.hpp"

#include <algorithm>
#include <numeric>

#include "engine/measure/columns.hpp"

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

std::vector<std::uint32_t> counts_by_slice(const Result& result) {
  std::vector<std::uint32_t> counts(static_cast<std::size_t>(result.labels->shape().z));
  Measurements whole;
  whole.table = result.table;
  for_each_part(result, whole, {}, {}, [&](const Measurements& part) {
    for (const Component& component : *part.table) ++counts[slice_of(component)];
  });
  return counts;
}

std::shared_ptr<const LabelVolume> numbered_by_slice(const std::shared_ptr<const LabelVolume>& labels,
                                                     std::vector<std::uint32_t> counts) {
  std::exclusive_scan(counts.begin(), counts.end(), counts.begin(), std::uint32_t{0});
  const auto read = [labels, before = std::move(counts)](std::int64_t first, std::span<std::uint32_t> out) {
    labels->read(first, out);
    const auto area = static_cast<std::size_t>(shape_of_slice(labels->shape()).voxels());
    for (auto voxel = static_cast<std::size_t>(first); !out.empty();) {
      const auto part = out.first(std::min(out.size(), area - voxel % area));
      const std::uint32_t earlier = before[voxel / area];
      for (std::uint32_t& label : part) label -= label != 0 ? earlier : 0;
      voxel += part.size();
      out = out.subspan(part.size());
    }
  };
  return std::make_shared<LabelVolume>(labels->shape(), read);
}

}  // namespace blobscope
