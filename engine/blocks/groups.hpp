#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "engine/blocks/seam.hpp"

namespace blobscope::blocks {

/// The sets of pieces that links join, numbered from 0. Its memory grows with the links, not with the pieces.
class Groups {
 public:
  explicit Groups(std::vector<Link> links);

  std::uint32_t size() const { return size_; }

  /// Calls `visit(label, group)` for each of a block's pieces that has a link, by rising label.
  template <class Visit>
  void for_each_in(std::uint32_t block, const Visit& visit) const {
    auto node =
        static_cast<std::size_t>(std::ranges::lower_bound(nodes_, piece_of(block, 0)) - nodes_.begin());
    for (; node < nodes_.size() && block_of(nodes_[node]) == block; ++node) {
      visit(label_of(nodes_[node]), groups_[node] - 1);
    }
  }

 private:
  /// The pieces that have links, rising, and the group of each, counted from 1.
  std::vector<Piece> nodes_;
  HostArray<std::uint32_t> groups_;
  std::uint32_t size_ = 0;
};

/// Throws Error if 32 bits cannot number this many components.
void require_countable(std::uint64_t components);

}  // namespace blobscope::blocks
