#include <format>

#include "engine/classic/host_machine.hpp"
#include "engine/classic/published.hpp"
#include "engine/classic/steps/renumber.hpp"
#include "engine/classic/trace/runs.hpp"
#include "engine/classic/trace/sequential.hpp"
#include "engine/core/error.hpp"

namespace blobscope::classic {
namespace {

/// A few tiles and warps across the grid.
Sizes sizes_for(const Grid& grid) {
  const int side = std::max(grid.width, grid.height);
  return {.tile_side = side <= 16   ? 4U
                       : side <= 32 ? 8U
                                    : 16U,
          .strip_rows = 4,
          .lanes = side <= 12   ? 4U
                   : side <= 32 ? 8U
                                : 16U};
}

}  // namespace

void require_traceable(int width, int height) {
  if (std::min(width, height) < 1 || std::max(width, height) > max_trace_side) {
    throw UsageError(
        std::format("a trace takes 1 × 1 to {0} × {0} cells, not {1} × {2}", max_trace_side, width, height));
  }
}

Trace record(Method method, const Grid& grid, Connectivity connectivity) {
  require_traceable(grid.width, grid.height);
  if (dimensions_of(connectivity) != 2) throw UsageError("a trace takes connectivity 4 or 8");
  const Algorithm algorithm = algorithm_of(method).value_or(Algorithm::runs);
  require_support(algorithm, connectivity, {.min = 1});

  Trace trace{method, connectivity, grid};
  trace.homes.resize(trace.cells() + 1);
  Recorder::Tape tape{trace};
  const Recorder recorder(tape);
  HostMachine<Recorder> machine(recorder);
  std::vector<std::uint32_t> cells(trace.cells());
  const Labels<Recorder> labels{
      cells.data(),
      {static_cast<std::uint32_t>(grid.width), static_cast<std::uint32_t>(grid.height)},
      recorder};
  const Mask<Recorder> mask{grid.cells.data(), {1, 1, false}, recorder};
  const auto directions = static_cast<unsigned>(connectivity);
  const Sizes sizes = sizes_for(grid);
  switch (method) {
    case Method::flood_fill:
      run_flood_fill(mask, labels, directions);
      return trace;
    case Method::two_pass:
      run_two_pass(mask, labels, directions);
      return trace;
    case Method::runs:
      trace.lattice = {labels.size.x, sizes.tile_side};
      record_runs(mask, labels, connectivity, sizes.tile_side);
      return trace;
    case Method::directional:
      break;
    case Method::tiles:
      trace.lattice = {sizes.tile_side, sizes.tile_side};
      break;
    case Method::buf:
      trace.lattice = {2, 2};
      break;
    case Method::ha4:
      trace.lattice = {sizes.lanes, sizes.strip_rows};
      break;
  }
  visit_published(algorithm, [&]<class Chosen>(Chosen) {
    Input<Recorder> input{labels, sizes, directions, mask, nullptr};
    if (!Chosen::traits.binary) {
      input.links = find_links(machine, {grid.cells.data(), VoxelType::u8, {grid.width, grid.height}},
                               WholeRange<std::uint8_t>{{}, mask.range}, directions, labels);
    }
    Chosen::run(machine, input);
    renumber(machine, labels, Chosen::traits.block_roots);
  });
  return trace;
}

}  // namespace blobscope::classic
