#pragma once

#include <nanobind/ndarray.h>

#include <memory>

#include "app/python/bindings.hpp"
#include "engine/core/image_view.hpp"

// Arrays as DLPack describes them. The package has checked their shapes, types and devices.
namespace blobscope::python {

using Input = nb::ndarray<nb::ro>;

template <class T>
using Output = nb::ndarray<T, nb::c_contig>;

/// Truth values count as bytes.
VoxelType type_of(const Input& tensor);
/// Counted in values.
std::int64_t stride_of(const Input& tensor, std::size_t axis);

/// The batch is the first axis, and the channels are the last.
struct Layout {
  bool batch = false;
  bool channels = false;
};

ImageView view_of(const Input& tensor, Layout layout);
int dimensions_of(const Input& tensor, Layout layout);

template <class T>
std::uint32_t* labels_in(const Output<T>& tensor) {
  return reinterpret_cast<std::uint32_t*>(tensor.data());
}

/// Hands a container's memory to NumPy, as a flat array of T.
template <class T, class Container>
nb::object to_numpy(Container values) {
  auto owned = std::make_unique<Container>(std::move(values));
  const nb::capsule owner(owned.get(), [](void* memory) noexcept { delete static_cast<Container*>(memory); });
  Container& kept = *owned.release();
  nb::ndarray<nb::numpy, T> array(kept.data(), {kept.size() * sizeof(*kept.data()) / sizeof(T)}, owner);
  // Otherwise 64-bit integers arrive as numpy.longlong, which is no numpy.int64.
  return array.cast().attr("view")(name_of(voxel_type_of<T>()).data());
}

}  // namespace blobscope::python
