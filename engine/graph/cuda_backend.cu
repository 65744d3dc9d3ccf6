#include <bit>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>

#include "engine/core/device_buffer.hpp"
#include "engine/graph/backend.hpp"
#include "engine/graph/meshes.cuh"
#include "engine/graph/numbering.cuh"
#include "engine/label/cuda/download.hpp"
#include "engine/label/cuda/launch.cuh"

namespace blobscope::graph {
namespace {

using cuda::check;

constexpr unsigned block_threads = 256;
constexpr unsigned most_passes = 3;
/// Asking whether a graph is a mesh takes as long as uniting a good part of these.
constexpr std::int64_t fewest_mesh_edges = 1 << 20;

/// How many parents stay in the L2 cache while edges stream through it.
unsigned count_cached_nodes() {
  int device = 0;
  int bytes = 0;
  check(cudaGetDevice(&device), "start");
  check(cudaDeviceGetAttribute(&bytes, cudaDevAttrL2CacheSize, device), "start");
  return bytes / sizeof(std::uint32_t) * 2 / 3;
}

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
    const auto nodes = static_cast<std::uint32_t>(job.graph.nodes);
    const AtomicForest forest{job.labels};
    const Sieve sieve = prepare(*this, job);
    if (job.graph.edges >= fewest_mesh_edges && is_mesh(sieve.edges)) {
      for_each(job.graph.edges, GuessParents{sieve, forest});
      for_each(nodes, FlattenGuess{{forest}});
    }
    Totals* const totals = clear(totals_.room_for<Totals>(1), 1);
    unite_edges({sieve, forest, job.kept, totals});
    number_nodes(forest, nodes, job.settings.min_size, totals);
    return fetch(totals);
  }

  void group(const GroupJob& job) override {
    stream_ = static_cast<cudaStream_t>(job.stream);
    const auto nodes = static_cast<std::uint32_t>(job.nodes);
    clear(job.offsets, std::size_t{job.components} + 1);
    if (job.components > 0) {
      auto* const keys = narrow_.room_for<std::uint32_t>(2 * std::size_t{nodes});
      auto* const ids = wide_.room_for<std::uint64_t>(nodes);
      for_each(nodes, ListNodes{job, keys, ids});
      with_workspace([&](void* memory, std::size_t& bytes) {
        return cub::DeviceRadixSort::SortPairs(memory, bytes, keys, keys + nodes, ids, job.members, nodes, 0,
                                               std::bit_width(job.components), stream_);
      });
      for_each(nodes, FindEnds{job, keys + nodes});
    }
    check(cudaStreamSynchronize(stream_), "group nodes");
  }

  Contest* zeroed_contests(std::size_t count) { return clear(wide_.room_for<Contest>(count), count); }

  template <class Step>
  void for_each(std::uint32_t count, const Step& step) {
    launch(run_each<Step>, count, step);
  }

 private:
  using Unite = UniteEnds<AtomicForest>;

  bool is_mesh(const Edges& edges) {
    std::uint32_t* const short_edges = clear(totals_.room_for<std::uint32_t>(1), 1);
    launch(run_and_count<IsShortEdge>, sampled_edges, IsShortEdge{edges}, short_edges);
    return fetch(short_edges) > sampled_edges * 3 / 4;
  }

  /// Another pass over the edges costs less than a forest that overflows the cache, but only up to a point.
  void unite_edges(Unite step) {
    const GraphView& graph = step.sieve.edges.graph;
    const unsigned wanted = cuda::blocks_for(graph.nodes, cached_nodes_);
    const unsigned passes = wanted > most_passes ? 1 : wanted;
    for (unsigned pass = 1; pass <= passes; ++pass) {
      // The last pass also meets the targets that are no nodes.
      step.last_target = pass < passes ? graph.nodes * pass / passes : ~std::uint64_t{0};
      launch(run_and_count<Unite>, graph.edges, step, &step.totals->counts.kept_edges);
      step.first_target = step.last_target + 1;
    }
  }

  void number_nodes(AtomicForest forest, std::uint32_t nodes, std::uint64_t min_size, Totals* totals) {
    const std::uint32_t words = cuda::blocks_for(nodes, nodes_per_marks);
    auto* const roots = marks_.room_for<Marks>(words);
    if (min_size > 1) {
      std::uint32_t* const sizes = clear(narrow_.room_for<std::uint32_t>(nodes), nodes);
      for_each(nodes, CountMembers{forest, sizes, min_size});
      launch(run_and_mark<IsLargeEnough>, nodes, IsLargeEnough{sizes, min_size}, roots);
    } else {
      launch(run_and_mark<FlattenNodes>, nodes, FlattenNodes{forest}, roots);
    }
    with_workspace([&](void* memory, std::size_t& bytes) {
      return cub::DeviceScan::InclusiveScan(memory, bytes, roots, roots, AddMarks{}, words, stream_);
    });
    for_each(nodes, NumberNodes{forest.parents, roots, nodes - 1, totals});
  }

  template <class T>
  T* clear(T* memory, std::size_t count) {
    check(cudaMemsetAsync(memory, 0, count * sizeof(T), stream_), "label a graph");
    return memory;
  }

  template <class T>
  T fetch(const T* on_gpu) const {
    T value{};
    cuda::download(on_gpu, std::as_writable_bytes(std::span(&value, 1)), stream_);
    return value;
  }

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

  unsigned cached_nodes_ = count_cached_nodes();
  cudaStream_t stream_ = nullptr;
  /// For each node: its size or its keys, and its contests or its id.
  DeviceBuffer narrow_;
  DeviceBuffer wide_;
  DeviceBuffer marks_;
  DeviceBuffer totals_;
  DeviceBuffer workspace_;
};

}  // namespace

std::unique_ptr<Backend> make_cuda_backend() {
  require_gpu();
  return std::make_unique<CudaBackend>();
}

}  // namespace blobscope::graph
