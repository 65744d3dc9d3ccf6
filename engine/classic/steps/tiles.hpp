#pragma once

#include "engine/classic/steps/input.hpp"

// Labeling by tiles that merge level by level (Stava and Benes, 2011).
namespace blobscope::classic {

/// Tells an observer what happens to a tile in shared memory, in terms of the whole image.
template <class Observer>
struct TileObserver {
  Labels<Observer> image;
  Index origin;
  std::uint32_t side;

  BLOBSCOPE_SHARED std::uint32_t cell_of(std::uint32_t local) const {
    return image.size.cell({origin.x + local % side, origin.y + local / side, 0});
  }
  BLOBSCOPE_SHARED std::uint32_t node_of(std::uint32_t local) const { return cell_of(local - 1) + 1; }

  BLOBSCOPE_SHARED void access(Access kind, std::uint32_t cell) const {
    image.observer.access(kind, cell_of(cell));
  }
  BLOBSCOPE_SHARED void label(std::uint32_t cell, std::uint32_t value, bool = false) const {
    image.observer.label(cell_of(cell), node_of(value));
  }
  BLOBSCOPE_SHARED void link(std::uint32_t node, std::uint32_t parent, std::uint32_t cell) const {
    image.observer.link(node_of(node), node_of(parent), cell_of(cell));
  }
};

/// A block settles one tile in shared memory, with a thread for each pixel.
template <class Observer>
struct SettleTile {
  const std::uint8_t* links;
  Labels<Observer> labels;
  std::uint32_t side;

  struct Pixel {
    /// In the tile's own numbers. 0 for the background.
    std::uint32_t root;
    std::uint32_t smallest;
    unsigned links;
  };

  template <class Block>
  BLOBSCOPE_SHARED void operator()(const Block& block) const {
    const Index origin{block.index.x * side, block.index.y * side, 0};
    const Area area{origin.x, origin.y, side, side};
    const Labels<TileObserver<Observer>> tile{
        block.template shared<std::array<std::uint32_t, Sizes::most * Sizes::most>>().data(),
        {side, side},
        {labels, origin, side}};
    auto pixels = block.template registers<Pixel>();
    const auto each_foreground = [&](const auto& function) {
      block.each([&](const Index& thread) {
        const std::uint32_t local = tile.size.cell(thread);
        if (pixels[local].root != 0) function(local, pixels[local]);
      });
    };
    labels.observer.group(area);

    block.each([&](const Index& thread) {
      const Index at{origin.x + thread.x, origin.y + thread.y, 0};
      const std::uint32_t local = tile.size.cell(thread);
      pixels[local] = {0, 0, 0};
      if (!labels.size.contains(at) || labels.load(labels.size.cell(at)) == 0) return;
      const unsigned seams = (thread.x == 0 ? 1U << left : 0) | (thread.x == side - 1 ? 1U << right : 0) |
                             (thread.y == 0 ? 1U << up : 0) | (thread.y == side - 1 ? 1U << down : 0);
      pixels[local] = {local + 1, local + 1, links[labels.size.cell(at)] & ~seams};
      tile.shorten(local + 1, local + 1);
    });
    labels.observer.note("load", area);

    while (true) {
      block.sync();
      each_foreground([&](std::uint32_t local, Pixel& pixel) {
        pixel.smallest = pixel.root;
        for (unsigned direction = 0; direction < 4; ++direction) {
          if (!has_link(pixel.links, direction)) continue;
          pixel.smallest =
              std::min(pixel.smallest, tile.load(local + dx_of(direction) + dy_of(direction) * side));
        }
      });
      const bool unsettled = block.any([&](const Index& thread) {
        const Pixel& pixel = pixels[tile.size.cell(thread)];
        return pixel.smallest < pixel.root;
      });
      if (!unsettled) break;
      each_foreground([&](std::uint32_t, const Pixel& pixel) {
        if (pixel.smallest < pixel.root) tile.lower(pixel.root, pixel.smallest);
      });
      labels.observer.note("minimum", area);
      block.sync();
      each_foreground([&](std::uint32_t, Pixel& pixel) {
        for (auto above = tile.parent(pixel.root); above != pixel.root; above = tile.parent(above))
          pixel.root = above;
      });
      block.sync();
      each_foreground([&](std::uint32_t local, const Pixel& pixel) {
        if (tile.cells[local] != pixel.root) tile.shorten(local + 1, pixel.root);
      });
      labels.observer.note("compress", area);
    }

    each_foreground([&](std::uint32_t local, const Pixel& pixel) {
      labels.store(tile.observer.cell_of(local), tile.observer.node_of(pixel.root));
    });
    labels.observer.note("store", area);
  }
};

/// A block merges 2x2 squares of this side, which are each united already, along the cross between them.
template <class Observer>
struct MergeSeams {
  static constexpr std::uint32_t threads = 256;

  const std::uint8_t* links;
  Labels<Observer> labels;
  std::uint32_t side;

  BLOBSCOPE_SHARED void merge(const Index& at, unsigned direction) const {
    if (!labels.size.contains(at)) return;
    const std::uint32_t cell = labels.size.cell(at);
    labels.observer.access(Access::read, cell);
    if (!has_link(links[cell], direction)) return;
    const Index there{at.x + dx_of(direction), at.y + dy_of(direction), 0};
    unite(labels, cell + 1, labels.node_at(there));
    labels.observer.note("seam", {there.x, there.y, at.x - there.x + 1, at.y - there.y + 1});
  }

  template <class Block>
  BLOBSCOPE_SHARED void operator()(const Block& block) const {
    const Index origin{block.index.x * 2 * side, block.index.y * 2 * side, 0};
    const std::uint32_t width = std::min(2 * side, labels.size.x - origin.x);
    const std::uint32_t height = std::min(2 * side, labels.size.y - origin.y);
    labels.observer.group({origin.x, origin.y, width, height});
    block.each([&](const Index& thread) {
      for (std::uint32_t along = thread.x; along < width + height; along += threads) {
        along < height ? merge({origin.x + side, origin.y + along, 0}, left)
                       : merge({origin.x + along - height, origin.y + side, 0}, up);
      }
    });
  }
};

template <class Observer>
struct TakeRoot {
  Labels<Observer> labels;

  BLOBSCOPE_SHARED void operator()(const Index& at) const {
    const std::uint32_t cell = labels.size.cell(at);
    if (labels.load(cell) != 0) flatten(labels, cell + 1);
  }
};

struct Tiles {
  static constexpr Traits traits{.name = "tiles",
                                 .scope = "2D images with connectivity 4, and any rule",
                                 .takes = [](Connectivity each) { return each == Connectivity::c4; }};

  template <class Machine, class Observer>
  static void run(Machine& machine, const Input<Observer>& input) {
    const Labels<Observer>& labels = input.labels;
    const Index tile{input.sizes.tile_side, input.sizes.tile_side};
    labels.observer.phase("settle");
    machine.launch(parts_of(labels.size, tile), tile, SettleTile<Observer>{input.links, labels, tile.x});
    for (std::uint32_t side = tile.x, level = 1; side < std::max(labels.size.x, labels.size.y);
         side *= 2, ++level) {
      labels.observer.phase("merge", level);
      machine.launch(parts_of(labels.size, {2 * side, 2 * side}), {MergeSeams<Observer>::threads},
                     MergeSeams<Observer>{input.links, labels, side});
    }
    labels.observer.phase("roots");
    machine.for_each(labels.size, pixel_threads, TakeRoot<Observer>{labels});
    labels.observer.note("roots");
  }
};

}  // namespace blobscope::classic
