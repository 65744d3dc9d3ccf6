#include "engine/blocks/groups.hpp"

#include <tbb/parallel_for_each.h>
#include <tbb/parallel_sort.h>

#include <format>

#include "engine/graph/graph.hpp"

namespace blobscope::blocks {
namespace {

std::vector<Piece> pieces_in(std::span<const Link> links) {
  std::vector<Piece> pieces;
  pieces.reserve(2 * links.size());
  for (const Link& link : links) pieces.insert(pieces.end(), {link.a, link.b});
  tbb::parallel_sort(pieces);
  pieces.erase(std::ranges::unique(pieces).begin(), pieces.end());
  return pieces;
}

}  // namespace

Groups::Groups(std::vector<Link> links) : nodes_(pieces_in(links)), groups_(nodes_.size()) {
  if (links.empty()) return;
  if (std::max(nodes_.size(), links.size()) > UINT32_MAX) {
    throw Error(std::format("more than {} pieces touch across the seams: use larger blocks", UINT32_MAX));
  }
  const auto node_of = [&](Piece piece) {
    return static_cast<Piece>(std::ranges::lower_bound(nodes_, piece) - nodes_.begin());
  };
  tbb::parallel_for_each(links, [&](Link& link) { link = {node_of(link.a), node_of(link.b)}; });
  const GraphView graph{.nodes = std::ssize(nodes_),
                        .edges = std::ssize(links),
                        .sources = {&links[0].a, VoxelType::u64, 2},
                        .targets = {&links[0].b, VoxelType::u64, 2}};
  size_ = GraphLabeler(Device::cpu).label({.graph = graph, .labels = groups_.data()}).components;
}

void require_countable(std::uint64_t components) {
  if (components <= UINT32_MAX) return;
  throw Error(
      std::format("the image has more than {} components, which 32-bit labels cannot number", UINT32_MAX));
}

}  // namespace blobscope::blocks
