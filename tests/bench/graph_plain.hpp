#pragma once

#include "engine/graph/graph.hpp"

namespace blobscope::bench {

/// The peer called "plain", for dense 32-bit columns on the GPU: a thread for each edge, which unites by
/// compare-and-swap with path halving, and then a flatten. It leaves each node's root. Complete on return.
void unite_plainly(const GraphJob& job);

}  // namespace blobscope::bench
