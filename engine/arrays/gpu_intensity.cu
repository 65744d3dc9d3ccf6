#include <bit>
#include <limits>

#include "engine/arrays/passes.hpp"
#include "engine/core/atomics.hpp"
#include "engine/label/cuda/check.hpp"
#include "engine/label/cuda/download.hpp"

namespace blobscope::arrays {
namespace {

using Key = unsigned long long;

constexpr unsigned threads = 256;
constexpr std::int64_t block_voxels = threads * 64;
constexpr Key sign_bit = Key{1} << 63;

/// Keys rise as their values do, and none is 0.
BLOBSCOPE_SHARED Key key_of(double value) {
  const auto bits = __builtin_bit_cast(Key, value);
  return (bits & sign_bit) != 0 ? ~bits : bits | sign_bit;
}

BLOBSCOPE_SHARED double value_of(Key key) {
  return __builtin_bit_cast(double, (key & sign_bit) != 0 ? key ^ sign_bit : ~key);
}

/// Starts as zeros. What should be least is inverted, so that every key only rises.
struct Tally {
  double sum;
  Key count;
  Key inverted_min;
  Key max;
  /// Twice the peak's linear index, plus 1 if it is negative.
  Key inverted_peak;
};

/// Calls `visit(label, value, index)` for this thread's share of the labeled voxels that hold a number.
template <class Visit>
__device__ void visit_labeled(const std::uint32_t* labels, const ImageView& grey, const Visit& visit) {
  const std::int64_t first = blockIdx.x * block_voxels;
  const std::int64_t end = std::min(first + block_voxels, voxels_in(grey));
  visit_voxel_type(grey.type, [&]<class T>(T) {
    for (std::int64_t index = first + threadIdx.x; index < end; index += threads) {
      const std::uint32_t label = labels[index];
      if (label == 0) continue;
      const auto value = static_cast<double>(*voxel_at<T>(grey, index));
      if (!std::isnan(value)) visit(label, value, index);
    }
  });
}

/// A thread adds up on its own until its label changes.
__global__ void tally_values(const std::uint32_t* labels, ImageView grey, Tally* tallies) {
  std::uint32_t current = 0;
  Tally own{};
  const auto hand_in = [&] {
    if (current == 0) return;
    Tally& tally = tallies[current - 1];
    atomicAdd(&tally.sum, own.sum);
    atomicAdd(&tally.count, own.count);
    atomic::raise(tally.inverted_min, own.inverted_min);
    atomic::raise(tally.max, own.max);
    own = {};
  };
  visit_labeled(labels, grey, [&](std::uint32_t label, double value, std::int64_t) {
    if (label != current) hand_in();
    current = label;
    const Key key = key_of(value);
    own = {own.sum + value, own.count + 1, std::max(own.inverted_min, ~key), std::max(own.max, key), 0};
  });
  hand_in();
}

BLOBSCOPE_SHARED double peak_magnitude(const Tally& tally) {
  return std::fmax(std::abs(value_of(~tally.inverted_min)), std::abs(value_of(tally.max)));
}

__global__ void locate_peaks(const std::uint32_t* labels, ImageView grey, Tally* tallies) {
  visit_labeled(labels, grey, [&](std::uint32_t label, double value, std::int64_t index) {
    Tally& tally = tallies[label - 1];
    if (std::abs(value) != peak_magnitude(tally)) return;
    atomic::raise(tally.inverted_peak, ~static_cast<Key>(2 * index + (value < 0)));
  });
}

Intensity intensity_of(const Tally& tally, const Component& component) {
  constexpr double none = std::numeric_limits<double>::quiet_NaN();
  if (tally.count == 0) return {none, none, none, none, component.first_voxel};
  const Key peak = ~tally.inverted_peak;
  return {tally.sum / static_cast<double>(tally.count), value_of(~tally.inverted_min), value_of(tally.max),
          peak % 2 == 0 ? peak_magnitude(tally) : -peak_magnitude(tally), peak / 2};
}

}  // namespace

std::vector<Intensity> measure_intensity(const Gpu& gpu, const Result& result, const ImageView& grey,
                                         bool find_peaks) {
  const auto stream = static_cast<cudaStream_t>(gpu.stream);
  HostArray<Tally> tallies(result.count());
  const auto bytes = std::as_writable_bytes(std::span(tallies));
  gpu.memory->scratch.reserve(bytes.size());
  auto* on_gpu = gpu.memory->scratch.data<Tally>();
  cuda::check(cudaMemsetAsync(on_gpu, 0, bytes.size(), stream), "measure");
  const auto blocks = static_cast<unsigned>(voxels_in(grey) / block_voxels + 1);
  tally_values<<<blocks, threads, 0, stream>>>(result.labels->data(), grey, on_gpu);
  if (find_peaks) locate_peaks<<<blocks, threads, 0, stream>>>(result.labels->data(), grey, on_gpu);
  cuda::check(cudaGetLastError(), "measure");
  cuda::download(on_gpu, bytes, gpu.stream);

  std::vector<Intensity> rows(tallies.size());
  for (std::size_t row = 0; row < rows.size(); ++row)
    rows[row] = intensity_of(tallies[row], (*result.table)[row]);
  return rows;
}

}  // namespace blobscope::arrays
