#pragma once

#include <bit>

#include "engine/classic/steps/input.hpp"

// HA4 (Hennequin, Lacassagne, Cabaret and Meunier, 2018). A warp looks at a stretch of a row, with a lane for
// each pixel. Only the first pixel of a run is a node.
namespace blobscope::classic {

/// A warp's ballot on a stretch, and the length of the run that reaches it from the left.
struct Stretch {
  std::uint32_t bits = 0;
  std::uint32_t carried = 0;

  BLOBSCOPE_SHARED bool has(unsigned lane) const { return (bits >> lane & 1) != 0; }

  /// How many foreground pixels lie right before the lane, within the stretch.
  BLOBSCOPE_SHARED unsigned lanes_behind(unsigned lane) const {
    const std::uint32_t gaps = ~bits & static_cast<std::uint32_t>((std::uint64_t{1} << lane) - 1);
#ifdef __CUDA_ARCH__
    return lane + __clz(static_cast<int>(gaps)) - 32;
#else
    return lane - static_cast<unsigned>(std::bit_width(gaps));
#endif
  }

  /// The distance back to the start of the lane's run.
  BLOBSCOPE_SHARED std::uint32_t distance(unsigned lane) const {
    const unsigned behind = lanes_behind(lane);
    return behind == lane ? behind + carried : behind;
  }

  BLOBSCOPE_SHARED Stretch followed_by(std::uint32_t next, unsigned lanes) const {
    return {next, distance(lanes)};
  }
};

template <class Observer>
struct Strips {
  Mask<Observer> mask;
  Labels<Observer> labels;
  std::uint32_t rows;

  template <class Warp>
  BLOBSCOPE_SHARED std::uint32_t ballot(const Warp& warp, std::uint32_t x, std::uint32_t y) const {
    return warp.ballot([&](unsigned lane) {
      const Index at{x + lane, y, 0};
      return labels.size.contains(at) && mask[labels.size.cell(at)];
    });
  }

  /// Where two runs overlap, one of them starts at the overlap's first pixel. That lane alone unites them.
  template <class Warp>
  BLOBSCOPE_SHARED void unite_runs(const Warp& warp, std::uint32_t x, std::uint32_t y, const Stretch& own,
                                   const Stretch& above, const char* action) const {
    warp.each([&](unsigned lane) {
      if (!own.has(lane) || !above.has(lane)) return;
      if (own.distance(lane) != 0 && above.distance(lane) != 0) return;
      const std::uint32_t here = labels.node_at({x + lane, y, 0});
      const std::uint32_t run = here - own.distance(lane);
      const std::uint32_t run_above = here - labels.size.x - above.distance(lane);
      unite(labels, run, run_above);
      labels.observer.note(action, {x + lane, y - 1, 1, 2}, run, run_above);
    });
  }
};

/// A block walks along a strip, with a warp for each row.
template <class Observer>
struct LabelStrip : Strips<Observer> {
  struct Rows {
    Stretch own;
    Stretch above;
  };

  template <class Block>
  BLOBSCOPE_SHARED void operator()(const Block& block) const {
    const Labels<Observer>& image = this->labels;
    // Two sets of ballots take turns, so that one barrier for each stretch is enough.
    auto& ballots = block.template shared<std::array<std::array<std::uint32_t, Sizes::most>, 2>>();
    auto seen = block.template registers<Rows>();
    const std::uint32_t top = block.index.x * this->rows;
    const unsigned lanes = block.lanes();
    block.each_warp([&](const auto& warp) { seen[warp.index] = {}; });
    image.observer.group({0, top, image.size.x, this->rows});
    for (std::uint32_t x = 0, turn = 0; x < image.size.x; x += lanes, turn ^= 1) {
      block.each_warp([&](const auto& warp) {
        const std::uint32_t y = top + warp.index;
        Stretch& own = seen[warp.index].own;
        own = own.followed_by(this->ballot(warp, x, y), lanes);
        warp.each([&](unsigned lane) {
          if (lane == 0) ballots[turn][warp.index] = own.bits;
          if (!own.has(lane) || own.lanes_behind(lane) != 0) return;
          const std::uint32_t node = image.node_at({x + lane, y, 0});
          image.shorten(node, node - own.distance(lane));
        });
        if (y < image.size.y) image.observer.note("ballot", {x, y, lanes, 1}, own.bits, lanes);
      });
      block.sync();
      block.each_warp([&](const auto& warp) {
        if (warp.index == 0) return;
        Rows& both = seen[warp.index];
        both.above = both.above.followed_by(ballots[turn][warp.index - 1], lanes);
        this->unite_runs(warp, x, top + warp.index, both.own, both.above, "unite");
      });
    }
  }
};

/// A warp takes one stretch of the border on top of a strip.
template <class Observer>
struct MergeBorder : Strips<Observer> {
  template <class Block>
  BLOBSCOPE_SHARED void operator()(const Block& block) const {
    block.each_warp([&](const auto& warp) {
      const std::uint32_t x = block.index.x * block.lanes();
      const std::uint32_t y = (block.index.y * this->rows + warp.index + 1) * this->rows;
      if (y >= this->labels.size.y) return;
      this->labels.observer.group({x, y - 1, block.lanes(), 2});
      const Stretch own{this->ballot(warp, x, y)};
      this->unite_runs(warp, x, y, own, {this->ballot(warp, x, y - 1)}, "border");
    });
  }
};

/// The first lane of each run finds its root, and hands it to the others.
template <class Observer>
struct RelabelRuns : Strips<Observer> {
  template <class Block>
  BLOBSCOPE_SHARED void operator()(const Block& block) const {
    const Labels<Observer>& image = this->labels;
    block.each_warp([&](const auto& warp) {
      const std::uint32_t x = block.index.x * block.lanes();
      const std::uint32_t y = block.index.y * 2 * this->rows + warp.index;
      if (y >= image.size.y) return;
      const Stretch own{this->ballot(warp, x, y)};
      const std::uint32_t first = image.size.cell({x, y, 0});
      warp.shuffle(
          [&](unsigned lane) {
            return own.has(lane) && own.lanes_behind(lane) == 0 ? flatten(image, first + lane + 1) : 0;
          },
          [&](unsigned lane) { return own.has(lane) ? lane - own.lanes_behind(lane) : lane; },
          [&](unsigned lane, std::uint32_t root) {
            if (x + lane < image.size.x) image.store(first + lane, root);
          });
      if (own.bits != 0) image.observer.note("relabel", {x, y, block.lanes(), 1});
    });
  }
};

struct Ha4 {
  static constexpr Traits traits{
      .name = "ha4",
      .scope = "2D images with connectivity 4, and one range of values or a binary mask",
      .takes = [](Connectivity each) { return each == Connectivity::c4; },
      .binary = true};

  template <class Machine, class Observer>
  static void run(Machine& machine, const Input<Observer>& input) {
    const Labels<Observer>& labels = input.labels;
    const Sizes& sizes = input.sizes;
    const Strips<Observer> strips{input.mask, labels, sizes.strip_rows};
    const Index threads{sizes.lanes, sizes.strip_rows};
    const Index stretches = parts_of(labels.size, threads);
    labels.observer.phase("strips");
    machine.launch({stretches.y}, threads, LabelStrip<Observer>{strips});
    labels.observer.phase("borders");
    machine.launch({stretches.x, parts_of(stretches.y - 1, threads.y)}, threads,
                   MergeBorder<Observer>{strips});
    labels.observer.phase("relabel");
    machine.launch({stretches.x, parts_of(stretches.y, 2)}, {threads.x, 2 * threads.y},
                   RelabelRuns<Observer>{strips});
  }
};

}  // namespace blobscope::classic
