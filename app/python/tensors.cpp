#include "app/python/tensors.hpp"

#include <algorithm>
#include <array>

namespace blobscope::python {

VoxelType type_of(const Input& tensor) {
  if (tensor.dtype() == nb::dtype<bool>()) return VoxelType::u8;
  for (const VoxelType type : all_voxel_types) {
    if (visit_voxel_type(type, [&]<class T>(T) { return tensor.dtype() == nb::dtype<T>(); })) return type;
  }
  throw nb::type_error("an array must hold truth values, integers or floats");
}

std::int64_t stride_of(const Input& tensor, std::size_t axis) {
  // CuPy divides a stride in bytes as if it had no sign. Going back to bytes restores that.
  const auto bytes =
      static_cast<std::int64_t>(static_cast<std::uint64_t>(tensor.stride(axis)) * tensor.itemsize());
  return bytes / static_cast<std::int64_t>(tensor.itemsize());
}

ImageView view_of(const Input& tensor, Layout layout) {
  struct Axis {
    std::int64_t length = 1;
    std::int64_t stride = 1;
  };
  const auto axis_at = [&](std::size_t axis) {
    return Axis{static_cast<std::int64_t>(tensor.shape(axis)), stride_of(tensor, axis)};
  };
  const std::size_t first = layout.batch ? 1 : 0;
  std::size_t end = tensor.ndim();
  const Axis batch = layout.batch ? axis_at(0) : Axis{};
  const Axis channels = layout.channels ? axis_at(--end) : Axis{};
  std::array<Axis, 3> axes{};
  for (std::size_t axis = 0; end > first; ++axis) axes.at(axis) = axis_at(--end);
  const auto [x, y, z] = axes;
  return {tensor.data(),
          type_of(tensor),
          {x.length, y.length, z.length},
          static_cast<int>(channels.length),
          batch.length,
          {channels.stride, x.stride, y.stride, z.stride, batch.stride}};
}

int dimensions_of(const Input& tensor, Layout layout) {
  return std::max(static_cast<int>(tensor.ndim()) - layout.batch - layout.channels, 2);
}

}  // namespace blobscope::python
