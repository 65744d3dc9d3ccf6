#include <bit>

#include "engine/arrays/grid_stride.cuh"
#include "engine/core/luminance.hpp"
#include "engine/label/cuda/download.hpp"

namespace blobscope::arrays {
namespace {

/// Copies `count` voxels: those that `voxels` names or, if that is null, the first ones.
template <class T>
__global__ void copy_voxels(ImageView view, const std::uint64_t* voxels, std::int64_t count, T* out) {
  for (std::int64_t index = first_index(); index < count; index += index_step()) {
    const T* voxel = voxel_at<T>(view, voxels == nullptr ? index : static_cast<std::int64_t>(voxels[index]));
    for (int c = 0; c < view.channels; ++c) out[index * view.channels + c] = voxel[c * view.strides.channel];
  }
}

template <class T>
__global__ void write_luminance(ImageView view, Luminance<T>* out) {
  for (std::int64_t index = first_index(); index < voxels_in(view); index += index_step()) {
    const T* voxel = voxel_at<T>(view, index);
    out[index] = luminance(voxel[0], voxel[view.strides.channel], voxel[2 * view.strides.channel]);
  }
}

}  // namespace

void copy_dense(const Gpu& gpu, const ImageView& view, void* out) {
  visit_voxel_type(view.type, [&]<class T>(T) {
    launch(gpu, copy_voxels<T>, voxels_in(view), view, nullptr, voxels_in(view), static_cast<T*>(out));
  });
  wait_for(gpu);
}

void copy_luminance(const Gpu& gpu, const ImageView& colour, void* out) {
  visit_voxel_type(colour.type, [&]<class T>(T) {
    launch(gpu, write_luminance<T>, voxels_in(colour), colour, static_cast<Luminance<T>*>(out));
  });
  wait_for(gpu);
}

void pick(const Gpu& gpu, const ImageView& grey, std::span<const std::uint64_t> voxels, void* out) {
  // Each growth waits for the whole device.
  gpu.memory->scratch.reserve(std::bit_ceil(2 * voxels.size_bytes()));
  auto* indices = gpu.memory->scratch.data<std::uint64_t>();
  cuda::check(cudaMemcpyAsync(indices, voxels.data(), voxels.size_bytes(), cudaMemcpyHostToDevice,
                              static_cast<cudaStream_t>(gpu.stream)),
              "receive data");
  const auto count = static_cast<std::int64_t>(voxels.size());
  visit_voxel_type(grey.type, [&]<class T>(T) {
    launch(gpu, copy_voxels<T>, count, grey, indices, count, reinterpret_cast<T*>(indices + count));
  });
  cuda::download(indices + count, {static_cast<std::byte*>(out), voxels.size() * size_of(grey.type)},
                 gpu.stream);
}

}  // namespace blobscope::arrays
