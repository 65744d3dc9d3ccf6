#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/blocks/seam.hpp"
#include "engine/measure/filters.hpp"

namespace blobscope::blocks {

/// A block's table, after `place`.
using Pieces = std::span<const Component>;
/// For each label of a block, 0 included, the one that it has in the whole image.
using LabelMap = std::vector<std::uint32_t>;

struct Merged {
  /// Just as if the image had been labeled and filtered at once.
  ComponentTable table;
  /// One for each block.
  std::vector<LabelMap> maps;
};

/// Joins the pieces of all blocks by the links of all seams, in any order. Throws Error if there are more
/// components than 32 bits can number.
Merged merge_blocks(Shape whole, std::span<const Pieces> blocks, std::vector<Link> links,
                    const Filters& filters = {});

}  // namespace blobscope::blocks
