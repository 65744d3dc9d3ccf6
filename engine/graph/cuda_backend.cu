#include <array>
#include <bit>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>

#include "engine/core/device_buffer.hpp"
#include "engine/graph/backend.hpp"
#include "engine/label/cuda/launch.cuh"

namespace blobscope::graph {
namespace {

using cuda::check;

constexpr unsigned block_threads = 256;

__device__ std::uint64_t thread_number() { return std::uint64_t{blockIdx.x} * block_threads + threadIdx.x; }

template <class Step>
__global__ void __launch_bounds__(block_threads) run_each(std::uint32_t count, const Step step) {
  if (thread_number() < count) step(static_cast<std::uint32_t>(thread_number()));
}

template <class Step>
__global__ void __launch_bounds__(block_threads)
    run_and_count(std::uint32_t count, const Step step, std::uint32_t* total) {
  const int found =
      __syncthreads_count(thread_number() < count && step(static_cast<std::uint32_t>(thread_number())));
  if (threadIdx.x == 0) atomicAdd(total, found);
}

template <class Step>
__global__ void __launch_bounds__(block_threads)
    run_and_mark(std::uint32_t count, const Step step, Marks* marks) {
  const std::uint64_t number = thread_number();
  const std::uint32_t bits =
      __ballot_sync(cuda::all_lanes, number < count && step(static_cast<std::uint32_t>(number)));
  if (number < count && number % nodes_per_marks == 0)
    marks[number / nodes_per_marks] = {bits, count_bits(bits)};
}

/// For each node. Writes what is sorted: its component, counted from 0 with the dropped ones last, and its
/// id.
struct ListNodes {
  GroupJob job;
  std::uint32_t* keys;
  std::uint64_t* ids;

  __device__ void operator()(std::uint32_t node) const {
    keys[node] = job.labels[node] == 0 ? job.components : job.labels[node] - 1;
    ids[node] = job.ids != nullptr ? job.ids[node] : node;
  }
};

/// For each sorted key. Writes where its component ends, and any after it that have no nodes.
struct FindEnds {
  GroupJob job;
  const std::uint32_t* keys;

  __device__ void operator()(std::uint32_t place) const {
    const std::uint32_t next = place + 1 == job.nodes ? job.components : keys[place + 1];
    for (std::uint32_t key = keys[place]; key < next; ++key) job.offsets[key + 1] = place + 1;
  }
};

class CudaBackend final : public Backend {
 public:
  Totals label(const GraphJob& job) override {
    stream_ = static_cast<cudaStream_t>(job.stream);
    auto* const on_gpu = totals_.room_for<Totals>(1);
    clear(on_gpu, 1);
    run_steps(*this, job, on_gpu);
    Totals totals{};
    check(cudaMemcpyAsync(&totals, on_gpu, sizeof totals, cudaMemcpyDeviceToHost, stream_), "label a graph");
    check(cudaStreamSynchronize(stream_), "label a graph");
    return totals;
  }

  void group(const GroupJob& job) override {
    stream_ = static_cast<cudaStream_t>(job.stream);
    const auto nodes = static_cast<std::uint32_t>(job.nodes);
    clear(job.offsets, std::size_t{job.components} + 1);
    if (job.components > 0) {
      auto* const keys = room<std::uint32_t>(Scratch::sizes, 2 * std::size_t{nodes});
      auto* const ids = room<std::uint64_t>(Scratch::contests, nodes);
      for_each(nodes, ListNodes{job, keys, ids});
      with_workspace([&](void* memory, std::size_t& bytes) {
        return cub::DeviceRadixSort::SortPairs(memory, bytes, keys, keys + nodes, ids, job.members, nodes, 0,
                                               std::bit_width(job.components), stream_);
      });
      for_each(nodes, FindEnds{job, keys + nodes});
    }
    check(cudaStreamSynchronize(stream_), "group nodes");
  }

  template <class T>
  T* room(Scratch use, std::size_t count) {
    return memory_.at(static_cast<std::size_t>(use)).room_for<T>(count);
  }

  template <class T>
  void clear(T* memory, std::size_t count) {
    check(cudaMemsetAsync(memory, 0, count * sizeof(T), stream_), "label a graph");
  }

  template <class Step>
  void for_each(std::uint32_t count, const Step& step) {
    launch(run_each<Step>, count, step);
  }

  template <class Step>
  void count_if(std::uint32_t count, const Step& step, std::uint32_t* total) {
    launch(run_and_count<Step>, count, step, total);
  }

  template <class Step>
  void mark(std::uint32_t count, const Step& step, Marks* marks) {
    launch(run_and_mark<Step>, count, step, marks);
  }

  void add_up(Marks* marks, std::uint32_t count) {
    with_workspace([&](void* memory, std::size_t& bytes) {
      return cub::DeviceScan::InclusiveScan(memory, bytes, marks, marks, AddMarks{}, count, stream_);
    });
  }

 private:
  template <class Kernel, class... Arguments>
  void launch(Kernel kernel, std::uint32_t count, const Arguments&... arguments) {
    if (count == 0) return;
    kernel<<<cuda::blocks_for(count, block_threads), block_threads, 0, stream_>>>(count, arguments...);
    check(cudaGetLastError(), "label a graph");
  }

  /// CUB is called twice: for the size of its workspace, and to work.
  template <class Call>
  void with_workspace(const Call& call) {
    std::size_t bytes = 0;
    check(call(nullptr, bytes), "label a graph");
    check(call(workspace_.room_for<std::byte>(bytes), bytes), "label a graph");
  }

  cudaStream_t stream_ = nullptr;
  std::array<DeviceBuffer, static_cast<std::size_t>(Scratch::count)> memory_;
  DeviceBuffer totals_;
  DeviceBuffer workspace_;
};

}  // namespace

std::unique_ptr<Backend> make_cuda_backend() {
  if (!gpu_status().usable) throw DeviceError("no usable GPU: " + gpu_status().description);
  return std::make_unique<CudaBackend>();
}

}  // namespace blobscope::graph
