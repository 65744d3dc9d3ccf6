#include "engine/blocks/merge.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>

#include <algorithm>
#include <format>

#include "engine/blocks/groups.hpp"

namespace blobscope::blocks {
namespace {

/// A component of the whole image, and one of its pieces.
struct Whole {
  std::uint64_t first_voxel;
  const Component* row;
  Piece piece;
};

struct GroupSum {
  Component sum = Component::none();
  /// Any one of its pieces stands for it.
  Piece piece = 0;
};

std::vector<GroupSum> add_up(const Groups& groups, std::span<const Pieces> blocks) {
  std::vector<GroupSum> sums(groups.size());
  for (std::uint32_t block = 0; block < blocks.size(); ++block) {
    groups.for_each_in(block, [&](std::uint32_t label, std::uint32_t group) {
      if (label == 0 || label > blocks[block].size()) {
        throw UsageError(std::format("a link names label {} of block {}, which has none such", label, block));
      }
      sums[group].sum.add(blocks[block][label - 1]);
      sums[group].piece = piece_of(block, label);
    });
  }
  return sums;
}

/// In the order of their first voxels.
HostArray<Whole> list_components(const Groups& groups, std::span<const GroupSum> sums,
                                 std::span<const Pieces> blocks) {
  std::size_t pieces = 0;
  for (const Pieces table : blocks) pieces += table.size();
  HostArray<Whole> wholes(pieces);
  Whole* end = wholes.begin();
  for (std::uint32_t block = 0; block < blocks.size(); ++block) {
    Whole* const first = end;
    for (std::uint32_t label = 0; const Component& row : blocks[block]) {
      *end++ = {row.first_voxel, &row, piece_of(block, ++label)};
    }
    // A group takes the place of its first piece, so that those of slabs are in order already.
    groups.for_each_in(block, [&](std::uint32_t label, std::uint32_t group) {
      Whole& whole = first[label - 1];
      const GroupSum& found = sums[group];
      whole = {whole.first_voxel, whole.first_voxel == found.sum.first_voxel ? &found.sum : nullptr,
               found.piece};
    });
    end = std::remove_if(first, end, [](const Whole& whole) { return whole.row == nullptr; });
  }
  wholes.reset(static_cast<std::size_t>(end - wholes.begin()));
  tbb::parallel_sort(wholes, [](const Whole& a, const Whole& b) { return a.first_voxel < b.first_voxel; });
  return wholes;
}

}  // namespace

Merged merge_blocks(Shape whole, std::span<const Pieces> blocks, std::vector<Link> links,
                    const Filters& filters) {
  const Groups groups(std::move(links));
  const std::vector<GroupSum> sums = add_up(groups, blocks);
  const HostArray<Whole> wholes = list_components(groups, sums, blocks);
  require_countable(wholes.size());

  Merged merged{ComponentTable(wholes.size()), {}};
  tbb::parallel_for(std::size_t{0}, wholes.size(),
                    [&](std::size_t row) { merged.table[row] = *wholes[row].row; });
  const LabelMap kept = apply_filters(filters, whole, merged.table);
  for (const Pieces table : blocks) merged.maps.emplace_back(table.size() + 1);
  const auto label_for = [&](Piece piece) -> auto& { return merged.maps[block_of(piece)][label_of(piece)]; };
  tbb::parallel_for(std::size_t{0}, wholes.size(),
                    [&](std::size_t row) { label_for(wholes[row].piece) = kept[row + 1]; });
  for (std::uint32_t block = 0; block < blocks.size(); ++block) {
    groups.for_each_in(block, [&](std::uint32_t label, std::uint32_t group) {
      merged.maps[block][label] = label_for(sums[group].piece);
    });
  }
  return merged;
}

}  // namespace blobscope::blocks
