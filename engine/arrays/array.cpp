#include "engine/arrays/array.hpp"

#include "engine/core/error.hpp"
#include "engine/core/luminance.hpp"
#include "engine/label/cuda/download.hpp"
#include "engine/measure/grey.hpp"

namespace blobscope::arrays {

template <class Fill>
Array Array::make_like(VoxelType type, int channels, const Fill& fill) const {
  const auto bytes = static_cast<std::size_t>(voxels_in(view_) * channels) * size_of(type);
  std::shared_ptr<void> memory;
  if (gpu_) {
    const auto buffer = std::make_shared<DeviceBuffer>();
    buffer->reserve(bytes);
    memory = {buffer, buffer->data()};
  } else {
    const auto buffer = std::make_shared<HostArray<std::byte>>(bytes);
    memory = {buffer, buffer->data()};
  }
  fill(memory.get());
  Array made({memory.get(), type, view_.shape, channels, view_.batch}, gpu_);
  made.owner_ = memory;
  return made;
}

Array Array::item(std::int64_t index) const {
  Array one = *this;
  const auto value_bytes = static_cast<std::int64_t>(size_of(view_.type));
  one.view_.data = static_cast<const std::byte*>(view_.data) + index * view_.strides.batch * value_bytes;
  one.view_.batch = 1;
  return one;
}

Array Array::dense() const {
  if (is_dense(view_)) return *this;
  return make_like(view_.type, view_.channels,
                   [&](void* out) { gpu_ ? copy_dense(*gpu_, view_, out) : copy_dense_on_host(view_, out); });
}

Array Array::grey() const {
  if (view_.channels == 1) return gpu_ ? *this : dense();
  if (view_.channels == 2) throw UsageError("an image of two channels has no luminance: choose one of them");
  const VoxelType type =
      visit_voxel_type(view_.type, []<class T>(T) { return voxel_type_of<Luminance<T>>(); });
  if (gpu_) return make_like(type, 1, [&](void* out) { copy_luminance(*gpu_, view_, out); });
  const auto image = std::make_shared<Image>(luminance_of(*on_host()));
  Array made({image->view().data, type, view_.shape, 1, view_.batch});
  made.owner_ = image;
  return made;
}

std::shared_ptr<const Image> Array::on_host(const Geometry& geometry) const {
  const Array source = dense();
  const Shape stack{view_.shape.x, view_.shape.y, view_.shape.z * view_.batch};
  std::shared_ptr<Image> image;
  if (gpu_) {
    image = std::make_shared<Image>(view_.type, stack, view_.channels);
    cuda::download(source.view_.data, image->bytes(), gpu_->stream);
  } else {
    const auto both = std::make_shared<std::pair<Array, Image>>(
        source, Image(ImageView{source.view_.data, view_.type, stack, view_.channels}));
    image = {both, &both->second};
  }
  image->geometry = geometry;
  return image;
}

ValueSurvey Array::survey() const {
  if (gpu_ && view_.channels == 1) return arrays::survey(*gpu_, view_);
  const Array source = dense();
  const ImageView values{source.view_.data, view_.type, {voxels_in(view_) * view_.channels}};
  return gpu_ ? arrays::survey(*gpu_, values) : survey_of(values);
}

ValueSpan Array::span() const { return gpu_ ? span_of(*gpu_, view_) : span_of(*on_host()); }

void Array::count_values(Histogram& histogram) const {
  gpu_ ? arrays::count_values(*gpu_, view_, histogram) : blobscope::count_values(*on_host(), histogram);
}

Value Array::otsu_minimum() const {
  Histogram histogram = bins_for(span());
  count_values(histogram);
  return blobscope::otsu_minimum(histogram, view_.type);
}

std::vector<Value> Array::values_at(std::span<const std::uint64_t> voxels) const {
  if (voxels.empty()) return {};
  return visit_voxel_type(view_.type, [&]<class T>(T) {
    std::vector<T> values(voxels.size());
    if (gpu_) {
      pick(*gpu_, view_, voxels, values.data());
    } else {
      std::ranges::transform(voxels, values.begin(), [&](std::uint64_t voxel) {
        return *voxel_at<T>(view_, static_cast<std::int64_t>(voxel));
      });
    }
    return std::vector<Value>(values.begin(), values.end());
  });
}

std::vector<Intensity> Array::intensities(const Result& result, bool find_peaks) const {
  return gpu_ ? measure_intensity(*gpu_, result, view_, find_peaks) : measure_intensity(result, *on_host());
}

}  // namespace blobscope::arrays
