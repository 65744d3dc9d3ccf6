// The count at a level is the summits at or above it, less the passes at or above it in a maximum spanning
// forest of the hills. Borůvka's method finds that forest: in each round, every hill joins the one across its
// highest pass.

#include <numeric>

#include "engine/core/device_buffer.hpp"
#include "engine/core/progress.hpp"
#include "engine/label/cuda/launch.cuh"
#include "engine/measure/count_curve_backends.hpp"

namespace blobscope::terrain {
namespace {

constexpr unsigned block_threads = 256;
/// Marks a summit's entry once it holds its hill's number.
constexpr Index numbered = Index{1} << 31;

/// A level, then the complement of the hill across. With ties going to the first hill, choices can run in no
/// circle but that of two hills.
using Pass = unsigned long long;

__device__ Index hill_across(Pass pass) { return ~static_cast<Index>(pass); }

struct Tally {
  /// Counts the hills, or says whether a kernel changed anything.
  Index signal;
  /// How the number of components changes at each level, modulo 2^32.
  std::uint32_t changes[level_count];
};

__device__ Index thread_number() { return blockIdx.x * block_threads + threadIdx.x; }

/// Reads the image, and writes the levels within the margin.
template <class T>
__global__ void find_levels(std::size_t count, const T* values, Layout layout, Scale scale, Level* levels) {
  if (thread_number() >= count) return;
  const Index voxel = thread_number();
  const auto width = static_cast<Index>(layout.shape.x);
  levels[layout.row_start(voxel / width) + voxel % width] =
      scale.level_of(static_cast<double>(values[voxel]));
}

/// Reads the levels, and points each voxel uphill.
__global__ void climb(std::size_t count, const __grid_constant__ Layout layout, const Level* levels,
                      Index* up) {
  const Index voxel = thread_number();
  if (voxel < count) up[voxel] = levels[voxel] == 0 ? voxel : layout.uphill(levels, voxel);
}

/// Moves each pointer nearer its root. Its few steps keep a long path from costing every thread its length.
__global__ void jump(std::size_t count, Index* parents, Tally* tally) {
  const Index node = thread_number();
  if (node >= count) return;
  constexpr int most_steps = 16;
  Index parent = parents[node];
  for (int step = 0; step < most_steps; ++step) {
    const Index above = parents[parent];
    if (above == parent) return;
    parents[node] = parent = above;
  }
  tally->signal = 1;
}

/// Writes each summit's number over its pointer, and counts it at its level.
__global__ void number_summits(std::size_t count, const Level* levels, Index* up, Tally* tally) {
  const Index voxel = thread_number();
  if (voxel >= count || up[voxel] != voxel) return;
  up[voxel] = numbered + (levels[voxel] == 0 ? 0 : atomicAdd(&tally->signal, 1));
  if (levels[voxel] != 0) atomicAdd(&tally->changes[levels[voxel]], 1);
}

/// Gives each voxel its summit's entry.
__global__ void copy_from_summits(std::size_t count, Index* up) {
  const Index voxel = thread_number();
  if (voxel < count && up[voxel] < numbered) up[voxel] = up[up[voxel]];
}

/// Reads the levels and hills, and writes each hill's highest pass.
__global__ void find_passes(std::size_t count, const __grid_constant__ Layout layout, const Level* levels,
                            const Index* hills, Pass* highest) {
  if (thread_number() >= count) return;
  const auto offer = [&](Index hill, Index across, Level level) {
    const Pass pass = Pass{level} << 32 | ~(across - numbered);
    if (pass > highest[hill - numbered]) atomicMax(&highest[hill - numbered], pass);
  };
  layout.for_each_pass(levels, hills, thread_number(), [&](Index own, Index other, Level level) {
    offer(own, other, level);
    offer(other, own, level);
  });
}

/// Reads the passes, points each hill across its own, and counts that pass at its level.
__global__ void cross_passes(std::size_t count, const Pass* highest, Index* parents, Tally* tally) {
  const Index hill = thread_number();
  if (hill >= count) return;
  const Pass pass = highest[hill];
  const Index across = hill_across(pass);
  const bool stays = pass == 0 || (hill < across && hill_across(highest[across]) == hill);
  parents[hill] = stays ? hill : across;
  if (stays) return;
  atomicSub(&tally->changes[pass >> 32], 1);
  tally->signal = 1;
}

/// Moves each voxel to the hill that its own has joined.
__global__ void merge_hills(std::size_t count, Index* hills, const Index* parents) {
  const Index voxel = thread_number();
  if (voxel < count) hills[voxel] = numbered + parents[hills[voxel] - numbered];
}

/// Work on a stream of its own, so that labeling need not wait for it.
class Queue {
 public:
  Queue() {
    cudaStream_t stream = nullptr;
    check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    stream_.reset(stream);
    clear(tally_, sizeof(Tally));
  }

  Tally* tally() const { return tally_.data<Tally>(); }

  void clear(DeviceBuffer& buffer, std::size_t bytes) const {
    buffer.reserve(bytes);
    check(cudaMemsetAsync(buffer.data(), 0, bytes, stream_.get()));
  }

  void copy(void* to, const void* from, std::size_t bytes) const {
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream_.get()));
    check(cudaStreamSynchronize(stream_.get()));
  }

  /// Starts a thread for each of `count` items.
  template <class Kernel, class... Arguments>
  void run(Kernel kernel, std::size_t count, Arguments... arguments) const {
    kernel<<<cuda::blocks_for(count, block_threads), block_threads, 0, stream_.get()>>>(count, arguments...);
    check(cudaGetLastError());
  }

  /// Runs a kernel whose last parameter is the tally, and returns its signal.
  template <class Kernel, class... Arguments>
  Index ask(Kernel kernel, std::size_t count, Arguments... arguments) {
    Index signal = 0;
    clear(tally_, sizeof signal);
    run(kernel, count, arguments..., tally());
    copy(&signal, tally(), sizeof signal);
    return signal;
  }

  void flatten(Index* parents, std::size_t count) {
    while (ask(jump, count, parents) != 0) {
    }
  }

 private:
  struct Destroy {
    void operator()(cudaStream_t stream) const { cudaStreamDestroy(stream); }
  };

  static void check(cudaError_t status) { cuda::check(status, "count the components"); }

  std::unique_ptr<std::remove_pointer_t<cudaStream_t>, Destroy> stream_;
  DeviceBuffer tally_;
};

}  // namespace

std::vector<std::uint32_t> count_on_gpu(const Image& grey, const Layout& layout, const Scale& scale,
                                        const std::stop_token& stop) {
  Queue queue;
  const auto size = static_cast<std::size_t>(Layout::size_of(layout.shape));
  DeviceBuffer level_memory;
  queue.clear(level_memory, size * sizeof(Level));
  auto* const levels = level_memory.data<Level>();
  // The hills take the image's place.
  DeviceBuffer hill_memory;
  hill_memory.reserve(std::max(size * sizeof(Index), grey.bytes().size()));
  queue.copy(hill_memory.data(), grey.bytes().data(), grey.bytes().size());
  visit_voxel_type(grey.type(), [&]<class T>(T) {
    queue.run(find_levels<T>, layout.shape.voxels(), hill_memory.data<T>(), layout, scale, levels);
  });
  auto* const hills = hill_memory.data<Index>();
  queue.run(climb, size, layout, levels, hills);
  queue.flatten(hills, size);
  // The margin is put on hill 0, which must exist even if no voxel is kept.
  const std::size_t hill_count = std::max<Index>(queue.ask(number_summits, size, levels, hills), 1);
  queue.run(copy_from_summits, size, hills);

  DeviceBuffer highest;
  DeviceBuffer parents;
  parents.reserve(hill_count * sizeof(Index));
  while (true) {
    give_up_if(stop);
    queue.clear(highest, hill_count * sizeof(Pass));
    queue.run(find_passes, size, layout, levels, hills, highest.data<Pass>());
    if (queue.ask(cross_passes, hill_count, highest.data<Pass>(), parents.data<Index>()) == 0) break;
    queue.flatten(parents.data<Index>(), hill_count);
    queue.run(merge_hills, size, hills, parents.data<Index>());
  }

  std::vector<std::uint32_t> counts(level_count);
  queue.copy(counts.data(), queue.tally()->changes, sizeof(Tally::changes));
  std::partial_sum(counts.rbegin(), counts.rend(), counts.rbegin());
  return counts;
}

}  // namespace blobscope::terrain
