#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/arrays/passes.hpp"
#include "engine/core/image.hpp"

namespace blobscope::arrays {

/// A batch of images with any strides, on the host or a GPU, where all work on it is done. It borrows the
/// caller's memory, or shares a copy that it made. Only `view` and `device` serve an empty one.
class Array {
 public:
  /// On the host, unless `gpu` is given.
  explicit Array(const ImageView& view, std::optional<Gpu> gpu = {}) : view_(view), gpu_(gpu) {}

  const ImageView& view() const { return view_; }
  Device device() const { return gpu_ ? Device::cuda : Device::cpu; }
  const std::optional<Gpu>& gpu() const { return gpu_; }
  void* stream() const { return gpu_ ? gpu_->stream : nullptr; }

  /// One image of the batch.
  Array item(std::int64_t index) const;
  /// These three copy only if they must.
  Array dense() const;
  /// Dense on the host. Colour gives its luminance.
  Array grey() const;
  /// A batch is stacked along z.
  std::shared_ptr<const Image> on_host(const Geometry& geometry = {}) const;

  /// Of the values of all channels.
  ValueSurvey survey() const;

  /// The rest take a grey array.
  ValueSpan span() const;
  void count_values(Histogram& histogram) const;
  Value otsu_minimum() const;
  std::vector<Value> values_at(std::span<const std::uint64_t> voxels) const;
  /// The result lies on the same device. Without `find_peaks`, only the mean and the extremes hold.
  std::vector<Intensity> intensities(const Result& result, bool find_peaks) const;

 private:
  /// A dense one of the same shape on the same device, which `fill` is given the address of.
  template <class Fill>
  Array make_like(VoxelType type, int channels, const Fill& fill) const;

  ImageView view_;
  std::optional<Gpu> gpu_;
  std::shared_ptr<const void> owner_;
};

}  // namespace blobscope::arrays
