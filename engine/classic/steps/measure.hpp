#pragma once

#include "engine/classic/steps/grid.hpp"
#include "engine/label/steps/add_atomically.hpp"

// The component table, from finished labels.
namespace blobscope::classic {

BLOBSCOPE_SHARED void add_part(Component& row, const Component& part) {
#ifdef __CUDA_ARCH__
  add_atomically(row, part);
  if (part.first_voxel < row.first_voxel) atomic::lower(row.first_voxel, part.first_voxel);
#else
  row.add(part);
#endif
}

struct ClearRow {
  Component* table;

  BLOBSCOPE_SHARED void operator()(const Index& at) const { table[at.x] = Component::none(); }
};

/// A thread walks down a piece of a column, so that its neighbours read the same rows.
struct MeasureColumn {
  static constexpr std::uint32_t rows = 64;

  const std::uint32_t* labels;
  Index size;
  Component* table;

  BLOBSCOPE_SHARED void operator()(const Index& at) const {
    Component part = Component::none();
    std::uint32_t current = 0;
    for (std::uint32_t y = at.y * rows; y < size.y && y / rows == at.y; ++y) {
      const std::uint32_t cell = size.cell({at.x, y, at.z});
      const std::uint32_t label = labels[cell];
      if (label == 0) continue;
      if (label != current && current != 0) {
        add_part(table[current - 1], part);
        part = Component::none();
      }
      current = label;
      part.add(Component::run(at.x, y, at.z, 1, cell));
    }
    if (current != 0) add_part(table[current - 1], part);
  }
};

template <class Machine>
void measure(Machine& machine, const std::uint32_t* labels, const Index& size, Component* table,
             std::uint32_t count) {
  machine.for_each({count}, line_threads, ClearRow{table});
  machine.for_each(parts_of(size, {1, MeasureColumn::rows}), {128}, MeasureColumn{labels, size, table});
}

}  // namespace blobscope::classic
