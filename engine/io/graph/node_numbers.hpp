#pragma once

#include <cstdint>
#include <span>

#include "engine/graph/edge_list.hpp"

namespace blobscope::io {

/// Ids compare as unsigned numbers after an exclusive or with this.
constexpr std::uint64_t order_flip(bool signed_ids) { return signed_ids ? std::uint64_t{1} << 63 : 0; }

/// A graph without scores, from the ids at the edges' ends, of which there are fewer than 2^32 - 1.
EdgeList number_nodes(std::span<const std::uint64_t> ends, bool signed_ids);

}  // namespace blobscope::io
