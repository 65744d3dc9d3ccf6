// The steps of engine/blocks, each of which may run in another process. Blocks lie in host memory.

#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>
#include <tbb/parallel_for.h>

#include <algorithm>

#include "app/python/columns.hpp"
#include "app/python/workspace.hpp"
#include "engine/arrays/array_labeler.hpp"
#include "engine/blocks/merge.hpp"
#include "engine/label/steps/typed_rule.hpp"
#include "engine/pipeline/choices.hpp"

namespace blobscope::python {
namespace {

/// x first.
using Triple = std::array<std::int64_t, 3>;
using Corners = std::pair<Triple, Triple>;

template <class T>
using Dense = nb::ndarray<const T, nb::c_contig>;

/// Tables and links travel as flat arrays of this.
using Word = std::uint64_t;

template <class Row>
std::span<const Row> rows_in(const Dense<Word>& words) {
  return {reinterpret_cast<const Row*>(words.data()), words.nbytes() / sizeof(Row)};
}

/// A copy is aligned, whatever the buffer that it arrived in.
ComponentTable table_in(const Dense<Word>& words) {
  ComponentTable table(words.nbytes() / sizeof(Component));
  std::copy_n(words.data(), table.size() * sizeof(Component) / sizeof(Word),
              reinterpret_cast<Word*>(table.data()));
  return table;
}

Shape shape_of(const Triple& lengths) { return {lengths[0], lengths[1], lengths[2]}; }

arrays::Choice choice_for(const Input& block, bool channels, const Settings& settings) {
  const arrays::Array array(view_of(block, {.channels = channels}));
  return arrays::choose(array, block.dtype() == nb::dtype<bool>(), settings);
}

/// Checks the settings on an empty block. If the rule only picks a foreground, labels alone tell what
/// touches.
bool compares_values(const Input& empty, bool channels, const Settings& settings) {
  connectivity_for(settings, dimensions_of(empty, {.channels = channels}));
  const arrays::Choice choice = choice_for(empty, channels, settings);
  return is_pair_rule(cheapest_form_of(choice.rule, choice.input.view().channels,
                                       [&] { return empty.dtype() == nb::dtype<bool>(); }));
}

/// For each block, each of its seams: the axis, the box and the blocks.
auto seams(const std::array<std::vector<std::int64_t>, 3>& lengths, const Settings& settings,
           int dimensions) {
  const blocks::Grid grid(lengths);
  std::vector<std::vector<std::tuple<int, Corners, std::vector<std::uint32_t>>>> all(grid.size());
  for (std::uint32_t block = 0; block < grid.size(); ++block) {
    for (const blocks::Seam& seam : grid.seams(block, connectivity_for(settings, dimensions))) {
      all[block].emplace_back(seam.axis, Corners(seam.box.begin, seam.box.end), seam.blocks);
    }
  }
  return all;
}

std::uint32_t label_in_lane(Workspace& workspace, const Input& block, bool channels, const Settings& settings,
                            std::uint32_t* labels, bool measure) {
  const arrays::Choice choice = choice_for(block, channels, settings);
  const arrays::Array dense = choice.input.dense();
  const std::uint32_t count = workspace.lane().label(
      {.image = dense.view(),
       .rule = choice.cheapest_rule,
       .connectivity = connectivity_for(settings, dimensions_of(block, {.channels = channels})),
       .labels = labels,
       .measure = measure});
  workspace.lane().fetch();
  return count;
}

/// Returns the table of the block's pieces.
nb::object label_block(Workspace& workspace, const Input& block, bool channels, const Settings& settings,
                       const Corners& box, const Triple& whole, const Output<std::uint32_t>& labels) {
  ComponentTable table;
  const auto work = [&] {
    label_in_lane(workspace, block, channels, settings, labels.data(), true);
    workspace.lane().take_table(table);
    blocks::place(table, {box.first, box.second}, shape_of(whole));
  };
  workspace.run(work, settings.threads);
  return to_numpy<Word>(std::move(table));
}

/// Returns false if the block has another number of pieces than the map.
bool paint_block(Workspace& workspace, const Input& block, bool channels, const Settings& settings,
                 const Dense<std::uint32_t>& map, const Output<std::int64_t>& out) {
  const auto work = [&] {
    // The pieces' labels lie in the first half of the output, and are widened from the back.
    auto* const pieces = reinterpret_cast<std::uint32_t*>(out.data());
    if (label_in_lane(workspace, block, channels, settings, pieces, false) + std::size_t{1} != map.size())
      return false;
    for (std::size_t end = out.size(), begin = 0; end > 1; end = begin) {
      begin = (end + 1) / 2;
      tbb::parallel_for(tbb::blocked_range<std::size_t>(begin, end, 1 << 16), [&](const auto& range) {
        std::transform(pieces + range.begin(), pieces + range.end(), out.data() + range.begin(),
                       [labels = map.data()](std::uint32_t piece) { return labels[piece]; });
      });
    }
    out.data()[0] = map.data()[pieces[0]];
    return true;
  };
  return workspace.run(work, settings.threads);
}

/// A face is a block's number, a box, and the labels and values in that.
using Face = std::tuple<std::uint32_t, Corners, Dense<std::uint32_t>, std::optional<Input>>;

nb::object link_seam(Workspace& workspace, int axis, const Corners& box, const std::vector<Face>& given,
                     bool channels, const Settings& settings) {
  const auto work = [&] {
    blocks::Joining joining{VoxelType::u32, 1, {.min = 1}};
    std::vector<arrays::Array> values;
    std::vector<blocks::Face> faces;
    for (const auto& [block, corners, labels, own_values] : given) {
      joining.connectivity = connectivity_for(settings, std::max(static_cast<int>(labels.ndim()), 2));
      faces.push_back({block, {corners.first, corners.second}, labels.data(), labels.data()});
      if (!own_values) continue;
      const arrays::Choice choice = choice_for(*own_values, channels, settings);
      const ImageView& view = values.emplace_back(choice.input.dense()).view();
      faces.back().values = view.data;
      joining = {view.type, view.channels, choice.rule, joining.connectivity};
    }
    return workspace.linker().link_seam({axis, {box.first, box.second}}, faces, joining);
  };
  return to_numpy<Word>(workspace.run(work, settings.threads));
}

/// Returns the table, all blocks' maps in a row, and where each starts.
nb::tuple merge_blocks(const Triple& whole, const std::vector<Dense<Word>>& tables,
                       const std::vector<Dense<Word>>& links, const Settings& settings) {
  blocks::Merged merged;
  std::vector<std::uint32_t> maps;
  std::vector<std::uint64_t> starts{0};
  {
    const nb::gil_scoped_release released;
    std::vector<ComponentTable> aligned;
    std::vector<blocks::Pieces> pieces;
    for (const Dense<Word>& table : tables) {
      const bool fits = reinterpret_cast<std::uintptr_t>(table.data()) % alignof(Component) == 0;
      pieces.push_back(fits ? rows_in<Component>(table)
                            : blocks::Pieces(aligned.emplace_back(table_in(table))));
    }
    std::vector<blocks::Link> all_links;
    for (const Dense<Word>& some : links)
      std::ranges::copy(rows_in<blocks::Link>(some), std::back_inserter(all_links));
    merged = blocks::merge_blocks(shape_of(whole), pieces, std::move(all_links), settings.filters);
    for (const blocks::LabelMap& map : merged.maps) {
      maps.insert(maps.end(), map.begin(), map.end());
      starts.push_back(maps.size());
    }
  }
  return nb::make_tuple(to_numpy<Word>(std::move(merged.table)), to_numpy<std::uint32_t>(std::move(maps)),
                        to_numpy<std::uint64_t>(std::move(starts)));
}

nb::dict table_columns(const Dense<Word>& table, const Triple& whole, int dimensions,
                       const Geometry& geometry) {
  Measurements measurements;
  measurements.table = std::make_shared<ComponentTable>(table_in(table));
  return to_columns(columns_for(shape_of(whole), geometry, dimensions), measures_named({}, false),
                    measurements);
}

}  // namespace

void bind_blocks(nb::module_& module) {
  module.attr("row_bytes") = sizeof(Component);
  module.def("compares_values", compares_values);
  module.def("seams", seams);
  module.def("label_block", label_block);
  module.def("paint_block", paint_block);
  module.def("link_seam", link_seam);
  module.def("merge_blocks", merge_blocks);
  module.def("table_columns", table_columns);
}

}  // namespace blobscope::python
