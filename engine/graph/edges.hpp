#pragma once

#include <algorithm>
#include <cstdint>

#include "engine/core/shared.hpp"
#include "engine/graph/graph.hpp"

namespace blobscope::graph {

struct Edge {
  std::uint32_t source;
  std::uint32_t target;
};

/// Reads a graph's columns. Every thread takes the same branch, so one kernel serves all types.
struct Edges {
  GraphView graph;
  /// The first index that is no node. Negative ones, read as unsigned, lie past it.
  std::uint64_t end;

  explicit Edges(const GraphView& view)
      : graph(view),
        end(std::min(view.nodes, std::int64_t{1} << (view.sources.type == VoxelType::i32 ? 31 : 32))) {}

  BLOBSCOPE_SHARED std::uint64_t target(std::uint32_t number) const { return node(graph.targets, number); }

  /// False if an end is no node.
  BLOBSCOPE_SHARED bool read(std::uint32_t number, Edge& edge) const {
    const std::uint64_t from = node(graph.sources, number);
    const std::uint64_t to = target(number);
    edge = {static_cast<std::uint32_t>(from), static_cast<std::uint32_t>(to)};
    return from < end && to < end;
  }

  BLOBSCOPE_SHARED double score(std::uint32_t number) const {
    const EdgeColumn& column = graph.scores;
    if (column.data == nullptr) return 0;
    return column.type == VoxelType::f32 ? at<float>(column, number) : at<double>(column, number);
  }

 private:
  template <class T>
  BLOBSCOPE_SHARED static T at(const EdgeColumn& column, std::uint32_t number) {
    const T* value = static_cast<const T*>(column.data) + number * column.stride;
#ifdef __CUDA_ARCH__
    // Edges stream by, and should not push the forest out of the cache.
    return __ldcs(value);
#else
    return *value;
#endif
  }

  BLOBSCOPE_SHARED static std::uint64_t node(const EdgeColumn& column, std::uint32_t number) {
    const bool wide = column.type == VoxelType::u64 || column.type == VoxelType::i64;
    return wide ? at<std::uint64_t>(column, number) : at<std::uint32_t>(column, number);
  }
};

}  // namespace blobscope::graph
