#pragma once

#include <cstdint>

#include "engine/core/atomics.hpp"

// The engine's one union-find. A parent is never above its child, so each root is the first of its set.
// It needs no locks, and tolerates stale reads (Playne and Hawick, 2018). A forest has:
//   parent(node)            reads a parent
//   shorten(node, ancestor) points a node that is no root at an ancestor
//   lower(node, parent)     atomically takes the smaller of the two parents, and returns the old one
namespace blobscope {

/// A plain array of parents that threads share.
struct AtomicForest {
  std::uint32_t* parents;

  BLOBSCOPE_SHARED std::uint32_t parent(std::uint32_t node) const { return atomic::load(parents[node]); }
  BLOBSCOPE_SHARED void shorten(std::uint32_t node, std::uint32_t ancestor) const {
    atomic::store(parents[node], ancestor);
  }
  BLOBSCOPE_SHARED std::uint32_t lower(std::uint32_t node, std::uint32_t parent) const {
    return atomic::lower(parents[node], parent);
  }
};

template <class Forest, class Node>
BLOBSCOPE_SHARED Node find_root(const Forest& forest, Node node) {
  Node parent = forest.parent(node);
  for (Node above = forest.parent(parent); above != parent; above = forest.parent(parent)) {
    forest.shorten(node, above);
    node = parent;
    parent = above;
  }
  return parent;
}

/// Points a node at its root. When many threads do so at once, each step halves the depth.
template <class Forest, class Node>
BLOBSCOPE_SHARED Node flatten(const Forest& forest, Node node) {
  Node parent = forest.parent(node);
  for (Node above = forest.parent(parent); above != parent; above = forest.parent(parent)) {
    forest.shorten(node, above);
    parent = above;
  }
  return parent;
}

/// In a `shallow` forest, one path is hung onto the other with no search for their roots.
template <bool shallow = false, class Forest, class Node>
BLOBSCOPE_SHARED void unite(const Forest& forest, Node a, Node b) {
  while (true) {
    a = shallow ? forest.parent(a) : find_root(forest, a);
    b = shallow ? forest.parent(b) : find_root(forest, b);
    if (a == b) return;
    const Node later = a < b ? b : a;
    b = a < b ? a : b;
    // Unless `later` was still a root, its old parent must be united too. Both of that pair lie before it, so
    // two threads can never each count on the other's link.
    a = forest.lower(later, b);
    if (a == later) return;
  }
}

/// Climbs only the path that lies later, and hangs its root wherever the other path has got to (Rem's
/// algorithm). It never searches for the earlier root, which lies far off in a long chain.
template <class Forest, class Node>
BLOBSCOPE_SHARED void unite_from_below(const Forest& forest, Node a, Node b) {
  Node above_a = forest.parent(a);
  Node above_b = forest.parent(b);
  while (above_a != above_b) {
    // Swaps the paths if b's lies later, with no branch, since none could be predicted.
    const Node swap = Node{0} - (above_a < above_b);
    const Node nodes = (a ^ b) & swap;
    const Node parents = (above_a ^ above_b) & swap;
    a ^= nodes, b ^= nodes, above_a ^= parents, above_b ^= parents;
    const bool was_root = above_a == a;
    const Node next = was_root ? forest.lower(a, above_b) : above_a;
    if (next == a) return;
    above_a = forest.parent(next);
    if (!was_root && above_a != next) forest.shorten(a, above_a);
    a = next;
  }
}

}  // namespace blobscope
