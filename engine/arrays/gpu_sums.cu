#include <array>

#include "engine/arrays/grid_stride.cuh"
#include "engine/label/cuda/download.hpp"

namespace blobscope::arrays {
namespace {

template <class T, class Sum>
__device__ void add_vector(Sum& sum, const uint4& raw) {
  const auto values = __builtin_bit_cast(std::array<T, sizeof raw / sizeof(T)>, raw);
#pragma unroll
  for (const T value : values) sum.add(value);
}

/// Byte by byte, arithmetic would take longer than memory.
template <class T>
  requires(sizeof(T) == 1)
__device__ void add_vector(Surveyor<T>& sum, const uint4& raw) {
  const auto fold = [](unsigned word) {
    return static_cast<std::uint8_t>(word | word >> 8 | word >> 16 | word >> 24);
  };
  const auto clear = [](unsigned word) { return ~word & __vcmpne4(word, 0); };
  sum.add(Surveyor<T>{fold(raw.x | raw.y | raw.z | raw.w),
                      fold(clear(raw.x) | clear(raw.y) | clear(raw.z) | clear(raw.w)), 0});
}

/// Adds this thread's share of the values to the sum, unless that is settled sooner.
template <class T, class Sum>
__device__ void add_share(const ImageView& grey, Sum& sum) {
  const auto settled = [&] {
    if constexpr (std::is_same_v<Sum, Surveyor<T>>)
      return sum.settled();
    else
      return false;
  };
  const bool aligned = is_dense(grey) && reinterpret_cast<std::uintptr_t>(grey.data) % sizeof(uint4) == 0;
  constexpr std::int64_t size = sizeof(uint4) / sizeof(T);
  const std::int64_t vectors = aligned ? voxels_in(grey) / size : 0;
  const auto load = [&](std::int64_t index) { return __ldg(static_cast<const uint4*>(grey.data) + index); };
  std::int64_t index = first_index();
  // Two loads at a time keep the memory busy.
  for (; index + index_step() < vectors && !settled(); index += 2 * index_step()) {
    const uint4 first = load(index);
    const uint4 second = load(index + index_step());
    add_vector<T>(sum, first);
    add_vector<T>(sum, second);
  }
  if (index < vectors) add_vector<T>(sum, load(index));
  for (index = vectors * size + first_index(); index < voxels_in(grey) && !settled(); index += index_step()) {
    sum.add(*voxel_at<T>(grey, index));
  }
}

/// Writes what each block's values add up to.
template <class T, class Sum>
__global__ void add_values(ImageView grey, Sum* sums) {
  __shared__ alignas(Sum) std::byte room[threads * sizeof(Sum)];
  Sum* found = reinterpret_cast<Sum*>(room);
  Sum own;
  add_share<T>(grey, own);
  found[threadIdx.x] = own;
  for (unsigned half = threads / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) found[threadIdx.x].add(found[threadIdx.x + half]);
  }
  if (threadIdx.x == 0) sums[blockIdx.x] = found[0];
}

template <class T, class Sum>
Sum sum_of_values(const Gpu& gpu, const ImageView& grey) {
  constexpr std::size_t largest_sum = 32;
  static_assert(sizeof(Sum) <= largest_sum);
  if (void* pinned = nullptr; !gpu.memory->report) {
    cuda::check(cudaMallocHost(&pinned, most_blocks * largest_sum), "pin host memory");
    gpu.memory->report = {pinned, cudaFreeHost};
  }
  auto* sums = static_cast<Sum*>(gpu.memory->report.get());
  const unsigned blocks = launch(gpu, add_values<T, Sum>, voxels_in(grey), grey, sums);
  wait_for(gpu);
  Sum total;
  for (const Sum& sum : std::span(sums, blocks)) total.add(sum);
  return total;
}

/// A block counts in shared memory, where a slot belongs to the first bin that asks for it.
template <class T>
struct Tallies {
  static constexpr unsigned slots = 4096;
  static constexpr unsigned vacant = ~0U;

  BinFinder<T> bin_of;
  unsigned* owners;
  unsigned* own_counts;
  unsigned long long* counts;

  __device__ void add(T value) const {
    if constexpr (std::is_floating_point_v<T>) {
      if (!std::isfinite(value)) return;
    }
    const auto bin = static_cast<unsigned>(bin_of(value));
    const unsigned owner = atomicCAS(&owners[bin % slots], vacant, bin);
    owner == vacant || owner == bin ? atomicAdd(&own_counts[bin % slots], 1U) : atomicAdd(&counts[bin], 1ULL);
  }
};

template <class T>
__global__ void count_in_bins(ImageView grey, BinFinder<T> bin_of, unsigned long long* counts) {
  constexpr unsigned slots = Tallies<T>::slots;
  __shared__ unsigned owners[slots];
  __shared__ unsigned own_counts[slots];
  for (unsigned slot = threadIdx.x; slot < slots; slot += threads) {
    owners[slot] = Tallies<T>::vacant;
    own_counts[slot] = 0;
  }
  __syncthreads();
  Tallies<T> tallies{bin_of, owners, own_counts, counts};
  add_share<T>(grey, tallies);
  __syncthreads();
  for (unsigned slot = threadIdx.x; slot < slots; slot += threads) {
    if (own_counts[slot] != 0)
      atomicAdd(&counts[owners[slot]], static_cast<unsigned long long>(own_counts[slot]));
  }
}

}  // namespace

ValueSurvey survey(const Gpu& gpu, const ImageView& grey) {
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
  gpu.memory->scratch.reserve(bytes.size());
  auto* counts = gpu.memory->scratch.data<unsigned long long>();
  cuda::check(cudaMemsetAsync(counts, 0, bytes.size(), static_cast<cudaStream_t>(gpu.stream)),
              "count values");
  visit_voxel_type(grey.type, [&]<class T>(T) {
    launch(gpu, count_in_bins<T>, voxels_in(grey), grey, BinFinder<T>(histogram), counts);
  });
  cuda::download(counts, bytes, gpu.stream);
  for (std::size_t bin = 0; bin < found.size(); ++bin) histogram.counts[bin] += found[bin];
}

}  // namespace blobscope::arrays
