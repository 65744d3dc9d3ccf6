#pragma once

#include "engine/classic/steps/input.hpp"

// Directional propagation labelling (Hawick, Leist and Playne, 2010).
namespace blobscope::classic {

/// A thread walks one line from edge to edge. Lines of one direction share no pixel, so nothing is atomic.
template <class Observer>
struct Sweep {
  const std::uint8_t* links;
  Labels<Observer> labels;
  unsigned direction;
  std::uint32_t* changed;

  /// Lines start on the top or bottom edge, and then on what is left of the left or right one.
  BLOBSCOPE_SHARED std::uint32_t columns() const { return dy_of(direction) != 0 ? labels.size.x : 0; }
  std::uint32_t lines() const {
    return columns() + (dx_of(direction) != 0 ? labels.size.y - (columns() > 0 ? 1 : 0) : 0);
  }

  BLOBSCOPE_SHARED Index start_of(std::uint32_t line) const {
    const Index& size = labels.size;
    if (line < columns()) return {line, dy_of(direction) > 0 ? 0 : size.y - 1, 0};
    return {dx_of(direction) > 0 ? 0 : size.x - 1, line - columns() + (dy_of(direction) > 0 ? 1 : 0), 0};
  }

  BLOBSCOPE_SHARED void operator()(const Index& thread) const {
    const Index start = start_of(thread.x);
    const int dx = dx_of(direction);
    const int dy = dy_of(direction);
    constexpr std::uint32_t nothing = ~0U;
    std::uint32_t carried = nothing;
    bool lowered = false;
    for (Index at = start; labels.size.contains(at); at.x += dx, at.y += dy) {
      const std::uint32_t cell = labels.size.cell(at);
      const bool joins_next = has_link(links[cell], direction);
      const std::uint32_t label = labels.load(cell);
      if (carried < label) {
        labels.store(cell, carried);
        lowered = true;
      }
      carried = joins_next ? std::min(carried, label) : nothing;
    }
    if (lowered) *changed = 1;
    // A diagonal is pointed out by its first cell.
    const Area area = dx == 0   ? Area{start.x, 0, 1, labels.size.y}
                      : dy == 0 ? Area{0, start.y, labels.size.x, 1}
                                : Area{start.x, start.y};
    labels.observer.note(direction == down    ? "down"
                         : direction == right ? "right"
                         : direction == up    ? "up"
                         : direction == left  ? "left"
                                              : "diagonal",
                         area);
  }
};

struct Directional {
  static constexpr Traits traits{.name = "directional",
                                 .scope = "2D images with connectivity 4 or 8, and any rule",
                                 .takes = [](Connectivity each) { return dimensions_of(each) == 2; }};

  template <class Machine, class Observer>
  static void run(Machine& machine, const Input<Observer>& input) {
    const Labels<Observer>& labels = input.labels;
    auto* changed = machine.template scratch<std::uint32_t>(Scratch::flag, 1);
    for (std::uint32_t pass = 1;; ++pass) {
      labels.observer.phase("pass", pass);
      machine.fill(changed, 0, 1);
      for (unsigned direction = 0; direction < input.directions; ++direction) {
        const Sweep<Observer> sweep{input.links, labels, direction, changed};
        // There are few lines, so small blocks spread them over more multiprocessors.
        machine.for_each({sweep.lines()}, {32}, sweep);
      }
      const bool again = machine.fetch(changed) != 0;
      labels.observer.note(again ? "again" : "settled", {0, 0, 0, 0}, pass);
      if (!again) return;
    }
  }
};

}  // namespace blobscope::classic
