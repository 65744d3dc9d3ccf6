#pragma once

#include <cstdint>

namespace blobscope::cpu {

/// A forest for one thread, which only ever lowers true roots.
struct SerialForest {
  std::uint32_t* parents;

  std::uint32_t parent(std::uint32_t node) const { return parents[node]; }
  void shorten(std::uint32_t node, std::uint32_t ancestor) const { parents[node] = ancestor; }
  std::uint32_t lower(std::uint32_t root, std::uint32_t parent) const {
    parents[root] = parent;
    return root;
  }
};

/// Replaces the parents of `count` nodes from `first` by the numbers of their sets, as was done for all
/// earlier nodes. New roots are numbered from `number`. Returns how many there were.
inline std::uint32_t number_roots(std::uint32_t* parents, std::uint32_t first, std::uint32_t count,
                                  std::uint32_t number) {
  std::uint32_t next = number;
  for (std::uint32_t node = first; node != first + count; ++node) {
    // A root reads back its new number, which spares a branch that cannot be predicted.
    const std::uint32_t parent = parents[node];
    parents[node] = next;
    parents[node] = parents[parent];
    next += parent == node;
  }
  return next - number;
}

}  // namespace blobscope::cpu
