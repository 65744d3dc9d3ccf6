#include "engine/blocks/merge.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>

#include <algorithm>
#include <format>
#include <numeric>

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

template <class Function>
void for_each_block(std::span<const Pieces> blocks, const Function& function) {
  tbb::parallel_for(std::uint32_t{0}, static_cast<std::uint32_t>(blocks.size()), function);
}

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
  // A group takes the place of its first piece, so that those of slabs are in order already.
  const auto is_first = [&](std::uint32_t block, std::uint32_t label, std::uint32_t group) {
    return blocks[block][label - 1].first_voxel == sums[group].sum.first_voxel;
  };
  std::vector<std::size_t> starts(blocks.size() + 1);
  for_each_block(blocks, [&](std::uint32_t block) {
    std::size_t count = blocks[block].size();
    groups.for_each_in(block,
                       [&](auto label, auto group) { count -= is_first(block, label, group) ? 0 : 1; });
    starts[block + 1] = count;
  });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  require_countable(starts.back());

  HostArray<Whole> wholes(starts.back());
  for_each_block(blocks, [&](std::uint32_t block) {
    Whole* next = wholes.data() + starts[block];
    std::uint32_t row = 0;
    const auto list_up_to = [&](std::size_t end) {
      const tbb::blocked_range<std::uint32_t> rows(row, static_cast<std::uint32_t>(end), 1 << 14);
      const auto list = [&](const tbb::blocked_range<std::uint32_t>& some) {
        for (std::uint32_t own = some.begin(); own < some.end(); ++own)
          next[own - rows.begin()] = {blocks[block][own].first_voxel, &blocks[block][own],
                                      piece_of(block, own + 1)};
      };
      // Slabs are few, and nearly all of one's pieces lie between those of its two faces.
      rows.is_divisible() ? tbb::parallel_for(rows, list) : list(rows);
      next += rows.size();
      row = rows.end();
    };
    groups.for_each_in(block, [&](std::uint32_t label, std::uint32_t group) {
      list_up_to(label - 1);
      const auto& [sum, piece] = sums[group];
      if (is_first(block, ++row, group)) *next++ = {sum.first_voxel, &sum, piece};
    });
    list_up_to(blocks[block].size());
  });
  tbb::parallel_sort(wholes, [](const Whole& a, const Whole& b) { return a.first_voxel < b.first_voxel; });
  return wholes;
}

}  // namespace

Merged merge_blocks(Shape whole, std::span<const Pieces> blocks, std::vector<Link> links,
                    const Filters& filters) {
  const Groups groups(std::move(links));
  const std::vector<GroupSum> sums = add_up(groups, blocks);
  const HostArray<Whole> wholes = list_components(groups, sums, blocks);

  Merged merged{ComponentTable(wholes.size()), std::vector<LabelMap>(blocks.size())};
  tbb::parallel_for(std::size_t{0}, wholes.size(),
                    [&](std::size_t row) { merged.table[row] = *wholes[row].row; });
  const LabelMap kept = filters == Filters{} ? LabelMap() : apply_filters(filters, whole, merged.table);

  for_each_block(blocks, [&](std::uint32_t block) { merged.maps[block].resize(blocks[block].size() + 1); });
  const auto label_for = [&](Piece piece) -> auto& { return merged.maps[block_of(piece)][label_of(piece)]; };
  tbb::parallel_for(std::size_t{0}, wholes.size(), [&](std::size_t row) {
    label_for(wholes[row].piece) = kept.empty() ? static_cast<std::uint32_t>(row + 1) : kept[row + 1];
  });
  for_each_block(blocks, [&](std::uint32_t block) {
    groups.for_each_in(block, [&](std::uint32_t label, std::uint32_t group) {
      const Piece piece = piece_of(block, label);
      if (piece != sums[group].piece) label_for(piece) = label_for(sums[group].piece);
    });
  });
  return merged;
}

}  // namespace blobscope::blocks
