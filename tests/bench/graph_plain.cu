#include "engine/label/cuda/launch.cuh"
#include "tests/bench/graph_plain.hpp"

// A peer, so it shares no steps with the engine.
namespace blobscope::bench {
namespace {

constexpr unsigned block_threads = 256;

__device__ unsigned thread_number() { return blockIdx.x * block_threads + threadIdx.x; }

__device__ unsigned halve_path(unsigned* parents, unsigned node) {
  for (unsigned parent = parents[node]; parent != node; parent = parents[node]) {
    const unsigned above = parents[parent];
    if (above != parent) parents[node] = above;
    node = above;
  }
  return node;
}

__global__ void plant(unsigned* parents, unsigned nodes) {
  if (thread_number() < nodes) parents[thread_number()] = thread_number();
}

__global__ void unite_edges(unsigned* parents, const unsigned* sources, const unsigned* targets,
                            unsigned edges) {
  if (thread_number() >= edges) return;
  unsigned a = halve_path(parents, sources[thread_number()]);
  unsigned b = halve_path(parents, targets[thread_number()]);
  while (a != b) {
    const unsigned later = max(a, b);
    b = min(a, b);
    a = atomicCAS(parents + later, later, b);
    if (a == later) return;
  }
}

__global__ void point_at_roots(unsigned* parents, unsigned nodes) {
  if (thread_number() >= nodes) return;
  unsigned root = parents[thread_number()];
  while (parents[root] != root) root = parents[root];
  parents[thread_number()] = root;
}

}  // namespace

void unite_plainly(const GraphJob& job) {
  const auto nodes = static_cast<unsigned>(job.graph.nodes);
  const auto edges = static_cast<unsigned>(job.graph.edges);
  plant<<<cuda::blocks_for(nodes, block_threads), block_threads>>>(job.labels, nodes);
  unite_edges<<<cuda::blocks_for(edges, block_threads), block_threads>>>(
      job.labels, static_cast<const unsigned*>(job.graph.sources.data),
      static_cast<const unsigned*>(job.graph.targets.data), edges);
  point_at_roots<<<cuda::blocks_for(nodes, block_threads), block_threads>>>(job.labels, nodes);
  cuda::check(cudaStreamSynchronize(nullptr), "unite");
}

}  // namespace blobscope::bench
