#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "engine/core/device.hpp"
#include "engine/core/device_buffer.hpp"
#include "engine/core/host_array.hpp"
#include "engine/core/shape.hpp"

namespace blobscope {

/// Dense labels, which stay on the device that made them. Any thread may read them.
class LabelVolume {
 public:
  /// Leaves the labels unset.
  LabelVolume(Shape shape, Device device);
  /// Borrows labels, which must outlive it.
  LabelVolume(Shape shape, Device device, std::uint32_t* labels)
      : shape_(shape), device_(device), labels_(labels) {}
  using Read = std::function<void(std::int64_t first, std::span<std::uint32_t> out)>;
  /// Labels that are not in memory. They have no `data`, and cannot be renumbered.
  LabelVolume(Shape shape, Read read) : shape_(shape), device_(Device::cpu), read_(std::move(read)) {}

  Shape shape() const { return shape_; }
  Device device() const { return device_; }
  bool in_host_memory() const { return device_ == Device::cpu && !read_; }
  /// An address in the memory of `device()`.
  std::uint32_t* data() { return labels_; }
  const std::uint32_t* data() const { return labels_; }

  /// Copies the labels from linear index `first` on into host memory, so that writers can go slab by slab.
  void read(std::int64_t first, std::span<std::uint32_t> out) const;

  /// Replaces each label by `new_labels[label]`.
  void renumber(std::span<const std::uint32_t> new_labels);

 private:
  Shape shape_;
  Device device_;
  std::uint32_t* labels_ = nullptr;
  Read read_;
  HostArray<std::uint32_t> on_host_;
  DeviceBuffer on_gpu_;
  DeviceBuffer new_labels_on_gpu_;
};

}  // namespace blobscope
