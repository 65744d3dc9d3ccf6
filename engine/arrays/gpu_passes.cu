#include <algorithm>
#include <cstring>

#include "engine/arrays/passes.hpp"
#include "engine/core/luminance.hpp"
#include "engine/label/cuda/check.hpp"
#include "engine/label/cuda/download.hpp"

namespace blobscope::arrays {
namespace {

constexpr unsigned threads = 256;
/// Enough to fill any card, and few enough for the host to add up their findings.
constexpr std::int64_t most_blocks = 1024;

__device__ std::int64_t first_index() { return std::int64_t{blockIdx.x} * threads + threadIdx.x; }
__device__ std::int64_t index_step() { return std::int64_t{gridDim.x} * threads; }

template <class... Parameters, class... Arguments>
unsigned launch(const Gpu& gpu, void (*kernel)(Parameters...), std::int64_t items,
                const Arguments&... arguments) {
  const auto blocks = static_cast<unsigned>(std::min(items / threads + 1, most_blocks));
  kernel<<<blocks, threads, 0, static_cast<cudaStream_t>(gpu.stream)>>>(arguments...);
  cuda::check(cudaGetLastError(), "read an array");
  return blocks;
}

void wait_for(const Gpu& gpu) {
  cuda::check(cudaStreamSynchronize(static_cast<cudaStream_t>(gpu.stream)), "read an array");
}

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

/// Calls `visit` with this thread's share of the values, until it returns false.
template <class T, class Visit>
__device__ void visit_values(const ImageView& grey, const Visit& visit) {
  struct alignas(16) Vector {
    T values[16 / sizeof(T)];
  };
  const bool aligned = is_dense(grey) && reinterpret_cast<std::uintptr_t>(grey.data) % sizeof(Vector) == 0;
  constexpr std::int64_t size = sizeof(Vector) / sizeof(T);
  const std::int64_t vectors = aligned ? voxels_in(grey) / size : 0;
  for (std::int64_t index = first_index(); index < vectors; index += index_step()) {
    const auto vector = __builtin_bit_cast(Vector, __ldg(static_cast<const uint4*>(grey.data) + index));
    bool go_on = true;
#pragma unroll
    for (const T value : vector.values) go_on = visit(value);
    if (!go_on) return;
  }
  for (std::int64_t index = vectors * size + first_index(); index < voxels_in(grey); index += index_step()) {
    if (!visit(*voxel_at<T>(grey, index))) return;
  }
}

template <class T>
__device__ bool goes_on(const Extremes<T>&) {
  return true;
}

template <class T>
__device__ bool goes_on(const Surveyor<T>& partial) {
  return !partial.settled();
}

/// Writes what each block's values add up to.
template <class T, class Partial>
__global__ void add_values(ImageView grey, Partial* partials) {
  __shared__ alignas(Partial) std::byte room[threads * sizeof(Partial)];
  Partial* found = reinterpret_cast<Partial*>(room);
  Partial own;
  visit_values<T>(grey, [&](T value) { return own.add(value), goes_on(own); });
  found[threadIdx.x] = own;
  for (unsigned half = threads / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) found[threadIdx.x].add(found[threadIdx.x + half]);
  }
  if (threadIdx.x == 0) partials[blockIdx.x] = found[0];
}

template <class T, class Partial>
Partial sum_of_values(const Gpu& gpu, const ImageView& grey) {
  gpu.scratch->reserve(most_blocks * sizeof(Partial));
  Partial* on_gpu = gpu.scratch->data<Partial>();
  std::vector<Partial> partials(launch(gpu, add_values<T, Partial>, voxels_in(grey), grey, on_gpu));
  cuda::download(on_gpu, std::as_writable_bytes(std::span(partials)), gpu.stream);
  Partial total;
  for (const Partial& partial : partials) total.add(partial);
  return total;
}

/// Each block counts in shared memory, where a slot belongs to the first bin that asks for it.
template <class T>
__global__ void count_in_bins(ImageView grey, BinFinder<T> bin_of, unsigned long long* counts) {
  constexpr unsigned slots = 4096;
  constexpr unsigned vacant = ~0U;
  __shared__ unsigned owners[slots];
  __shared__ unsigned tallies[slots];
  for (unsigned slot = threadIdx.x; slot < slots; slot += threads) owners[slot] = vacant, tallies[slot] = 0;
  __syncthreads();
  visit_values<T>(grey, [&](T value) {
    if constexpr (std::is_floating_point_v<T>) {
      if (!std::isfinite(value)) return true;
    }
    const auto bin = static_cast<unsigned>(bin_of(value));
    const unsigned owner = atomicCAS(&owners[bin % slots], vacant, bin);
    owner == vacant || owner == bin ? atomicAdd(&tallies[bin % slots], 1U) : atomicAdd(&counts[bin], 1ULL);
    return true;
  });
  __syncthreads();
  for (unsigned slot = threadIdx.x; slot < slots; slot += threads) {
    if (tallies[slot] != 0) atomicAdd(&counts[owners[slot]], static_cast<unsigned long long>(tallies[slot]));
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
  gpu.scratch->reserve(2 * voxels.size_bytes());
  auto* indices = gpu.scratch->data<std::uint64_t>();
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

Survey survey(const Gpu& gpu, const ImageView& grey) {
  return visit_voxel_type(grey.type,
                          [&]<class T>(T) { return sum_of_values<T, Surveyor<T>>(gpu, grey).survey(); });
}

ValueSpan span_of(const Gpu& gpu, const ImageView& grey) {
  ValueSpan span;
  visit_voxel_type(grey.type, [&]<class T>(T) { span.add(sum_of_values<T, Extremes<T>>(gpu, grey)); });
  return span;
}

void count_values(const Gpu& gpu, const ImageView& grey, Histogram& histogram) {
  std::vector<std::uint64_t> found(histogram.counts.size());
  const auto bytes = std::as_writable_bytes(std::span(found));
  gpu.scratch->reserve(bytes.size());
  auto* counts = gpu.scratch->data<unsigned long long>();
  cuda::check(cudaMemsetAsync(counts, 0, bytes.size(), static_cast<cudaStream_t>(gpu.stream)),
              "count values");
  visit_voxel_type(grey.type, [&]<class T>(T) {
    launch(gpu, count_in_bins<T>, voxels_in(grey), grey, BinFinder<T>(histogram), counts);
  });
  cuda::download(counts, bytes, gpu.stream);
  for (std::size_t bin = 0; bin < found.size(); ++bin) histogram.counts[bin] += found[bin];
}

}  // namespace blobscope::arrays
