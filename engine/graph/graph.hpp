#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "engine/core/device.hpp"
#include "engine/core/voxel_type.hpp"

namespace blobscope {

/// One borrowed number for each edge.
struct EdgeColumn {
  const void* data = nullptr;
  VoxelType type = VoxelType::u32;
  /// Counted in values.
  std::int64_t stride = 1;
};

/// Directed edges between the nodes 0 to `nodes` - 1. Both counts are below 2^32.
struct GraphView {
  std::int64_t nodes = 0;
  std::int64_t edges = 0;
  /// Of one type: u32, i32, u64 or i64.
  EdgeColumn sources{};
  EdgeColumn targets{};
  /// f32 or f64. Without data, all edges score the same.
  EdgeColumn scores{};
};

/// The steps around finding the components, in the order in which they apply.
struct GraphSettings {
  /// Keeps the edges that score at least this, rounded to the scores' type. NaN does not.
  std::optional<double> min_score{};
  /// Where a node has several incoming edges, drops all but the best, and likewise for outgoing ones. The
  /// earliest edge wins a tie, and NaN never wins.
  bool remove_junctions = false;
  /// Drops the components with fewer nodes.
  std::uint64_t min_size = 1;

  bool operator==(const GraphSettings&) const = default;
};

/// Everything is borrowed, and lies in the memory of the labeler's device.
struct GraphJob {
  GraphView graph{};
  GraphSettings settings{};
  /// For each node, its component: from 1 in the order of their smallest nodes, or 0 if it was dropped.
  std::uint32_t* labels = nullptr;
  /// Unless null, gets for each edge whether it passed the score cut and the junction removal.
  std::uint8_t* kept = nullptr;
  /// The cudaStream_t to work on.
  void* stream = nullptr;
};

struct GraphCounts {
  std::uint32_t components = 0;
  std::uint32_t kept_edges = 0;

  bool operator==(const GraphCounts&) const = default;
};

/// Lists the nodes of each component. Everything is borrowed, as in `GraphJob`.
struct GroupJob {
  /// What a `GraphJob` gave.
  const std::uint32_t* labels = nullptr;
  std::int64_t nodes = 0;
  std::uint32_t components = 0;
  /// Each node's external id, signed or not. If null, that is its index.
  const std::uint64_t* ids = nullptr;
  /// Room for `nodes` ids. Those of component c, in the order of their nodes, are put from `offsets[c - 1]`
  /// up to `offsets[c]`.
  std::uint64_t* members = nullptr;
  /// Room for `components` + 1.
  std::uint32_t* offsets = nullptr;
  void* stream = nullptr;
};

namespace graph {
class Backend;
}

/// The entry point to the components of graphs. Like `Labeler`, it keeps its scratch memory for the next job,
/// serves one thread at a time, and returns once the work is complete.
class GraphLabeler {
 public:
  /// Throws DeviceError if the device cannot be used.
  explicit GraphLabeler(Device device);
  GraphLabeler(const GraphLabeler&) = delete;
  GraphLabeler& operator=(const GraphLabeler&) = delete;
  ~GraphLabeler();

  /// Ignores the edges' direction; a node without edges is a component. Throws UsageError if an edge names a
  /// node that does not exist.
  GraphCounts label(const GraphJob& job);
  void group(const GroupJob& job);

 private:
  std::unique_ptr<graph::Backend> backend_;
};

}  // namespace blobscope
