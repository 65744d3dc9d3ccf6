#pragma once

#include <cstdint>
#include <string>

#include "engine/core/host_array.hpp"

namespace blobscope {

/// A graph that owns its edges, and knows its nodes by external ids.
struct EdgeList {
  /// Each node's id, in rising order.
  HostArray<std::uint64_t> ids{};
  /// The ids are two's complement.
  bool signed_ids = false;
  /// Each edge's source node, then its target node.
  HostArray<std::uint32_t> ends{};
  /// One for each edge, or none.
  HostArray<double> scores{};

  std::size_t nodes() const { return ids.size(); }
  std::size_t edges() const { return ends.size() / 2; }
  std::string id_text(std::size_t node) const {
    return signed_ids ? std::to_string(static_cast<std::int64_t>(ids[node])) : std::to_string(ids[node]);
  }
};

}  // namespace blobscope
