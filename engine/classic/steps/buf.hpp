#pragma once

#include "engine/classic/steps/input.hpp"
#include "engine/label/steps/bits.hpp"

// Block-based union-find (Allegretti, Bolelli and Grana, 2020). A thread takes a block of 2x2 or 2x2x2, whose
// node is its first cell. A byte for each block remembers its foreground: bit x + 2y + 4z.
namespace blobscope::classic {

template <int dimensions, class Observer>
struct Blocks {
  static constexpr unsigned corners = 1U << dimensions;

  Labels<Observer> labels;
  Index count;
  std::uint8_t* contents;

  BLOBSCOPE_SHARED static Index corner_of(const Index& block, unsigned corner = 0) {
    return {2 * block.x + (corner & 1), 2 * block.y + (corner >> 1 & 1),
            dimensions == 3 ? 2 * block.z + (corner >> 2) : 0};
  }
  BLOBSCOPE_SHARED static Area area_of(const Index& block) { return {2 * block.x, 2 * block.y, 2, 2}; }
  BLOBSCOPE_SHARED std::uint32_t node_of(const Index& block) const {
    return labels.node_at(corner_of(block));
  }

  BLOBSCOPE_SHARED unsigned content_of(const Index& block) const {
    labels.observer.access(Access::read, node_of(block) - 1);
    return contents[count.cell(block)];
  }
};

template <int dimensions, class Observer>
struct InitialiseBlock : Blocks<dimensions, Observer> {
  Mask<Observer> mask;

  BLOBSCOPE_SHARED void operator()(const Index& block) const {
    const Index& size = this->labels.size;
    unsigned content = 0;
    for (unsigned corner = 0; corner < this->corners; ++corner) {
      const Index at = this->corner_of(block, corner);
      if (size.contains(at) && mask[size.cell(at)]) content |= 1U << corner;
    }
    this->contents[this->count.cell(block)] = content;
    if (content != 0) this->labels.shorten(this->node_of(block), this->node_of(block));
  }
};

/// The corners of a block that lie next to its neighbour at this offset.
BLOBSCOPE_SHARED constexpr unsigned corners_towards(int dx, int dy, int dz) {
  const auto side = [](int offset, unsigned low) { return offset < 0 ? low : offset > 0 ? ~low : ~0U; };
  return side(dx, 0b0101'0101) & side(dy, 0b0011'0011) & side(dz, 0b0000'1111);
}

template <int dimensions, class Observer>
struct MergeBlock : Blocks<dimensions, Observer> {
  /// The 27 blocks around one count in raster order, so it is number 13 itself, and 9 starts its slice.
  static constexpr int first_neighbour = dimensions == 3 ? 0 : 9;
  static constexpr int itself = 13;

  BLOBSCOPE_SHARED static Index neighbour_of(const Index& block, unsigned number) {
    return {block.x + number % 3 - 1, block.y + number / 3 % 3 - 1, block.z + number / 9 - 1};
  }

  /// Two blocks touch if each has foreground on the side that faces the other.
  template <int number = first_neighbour>
  BLOBSCOPE_SHARED unsigned touching(const Index& block, unsigned content) const {
    if constexpr (number == itself) {
      return 0;
    } else {
      constexpr int dx = number % 3 - 1;
      constexpr int dy = number / 3 % 3 - 1;
      constexpr int dz = number / 9 - 1;
      const Index other = neighbour_of(block, number);
      const bool facing = (content & corners_towards(dx, dy, dz)) != 0 && this->count.contains(other);
      const unsigned theirs = facing ? this->content_of(other) : 0;
      return ((theirs & corners_towards(-dx, -dy, -dz)) != 0 ? 1U << number : 0) |
             touching<number + 1>(block, content);
    }
  }

  BLOBSCOPE_SHARED void operator()(const Index& block) const {
    const unsigned content = this->content_of(block);
    if (content == 0) return;
    const std::uint32_t node = this->node_of(block);
    for (unsigned rest = touching(block, content); rest != 0; rest &= rest - 1) {
      const std::uint32_t other = this->node_of(neighbour_of(block, lowest_bit(rest)));
      unite(this->labels, node, other);
      this->labels.observer.note("merge", this->area_of(block), node, other);
    }
  }
};

template <int dimensions, class Observer>
struct CompressBlock : Blocks<dimensions, Observer> {
  BLOBSCOPE_SHARED void operator()(const Index& block) const {
    if (this->content_of(block) == 0) return;
    const std::uint32_t root = flatten(this->labels, this->node_of(block));
    this->labels.observer.note("compress", this->area_of(block), this->node_of(block), root);
  }
};

template <int dimensions, class Observer>
struct SpreadBlock : Blocks<dimensions, Observer> {
  BLOBSCOPE_SHARED void operator()(const Index& block) const {
    const Labels<Observer>& image = this->labels;
    const unsigned content = this->content_of(block);
    const std::uint32_t root = content != 0 ? image.parent(this->node_of(block)) : 0;
    for (unsigned corner = 0; corner < this->corners; ++corner) {
      const Index at = this->corner_of(block, corner);
      if (image.size.contains(at)) image.store(image.size.cell(at), (content >> corner & 1) != 0 ? root : 0);
    }
  }
};

template <int dimensions, class Machine, class Observer>
void run_buf(Machine& machine, const Mask<Observer>& mask, const Labels<Observer>& labels) {
  const Index count = parts_of(labels.size, {2, 2, 2});
  const Blocks<dimensions, Observer> blocks{
      labels, count, machine.template scratch<std::uint8_t>(Scratch::blocks, count.count())};
  constexpr Index merge_threads = dimensions == 3 ? Index{8, 4, 4} : Index{16, 8};
  labels.observer.phase("initialise");
  machine.for_each(count, pixel_threads, InitialiseBlock<dimensions, Observer>{blocks, mask});
  labels.observer.note("initialise");
  labels.observer.phase("merge");
  machine.for_each(count, merge_threads, MergeBlock<dimensions, Observer>{blocks});
  labels.observer.phase("compress");
  machine.for_each(count, pixel_threads, CompressBlock<dimensions, Observer>{blocks});
  labels.observer.phase("spread");
  machine.for_each(count, pixel_threads, SpreadBlock<dimensions, Observer>{blocks});
  labels.observer.note("spread");
}

struct Buf {
  static constexpr Traits traits{
      .name = "buf",
      .scope = "connectivity 8 or 26, and one range of values or a binary mask",
      .takes = [](Connectivity each) { return each == Connectivity::c8 || each == Connectivity::c26; },
      .binary = true,
      .block_roots = true};

  template <class Machine, class Observer>
  static void run(Machine& machine, const Input<Observer>& input) {
    input.labels.size.z > 1 ? run_buf<3>(machine, input.mask, input.labels)
                            : run_buf<2>(machine, input.mask, input.labels);
  }
};

}  // namespace blobscope::classic
