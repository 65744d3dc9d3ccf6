#include "engine/io/graph_files.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

#include "engine/core/in_order.hpp"
#include "engine/io/graph/node_numbers.hpp"
#include "engine/io/graph/number_table.hpp"
#include "engine/io/support/bytes.hpp"
#include "engine/io/support/naming_errors.hpp"
#include "engine/io/support/output_file.hpp"
#include "engine/io/write.hpp"

namespace blobscope::io {
namespace {

constexpr std::array edge_fields{
    Field{"source", "source src from sender"},
    Field{"target", "target tgt dst dest destination to receiver"},
    Field{"score", "score weight"},
};
constexpr std::array position_fields{
    Field{"id", "id node node_id hit_id"},
    Field{"x", "x"},
    Field{"y", "y"},
    Field{"z", "z"},
};

constexpr std::uint32_t no_node = UINT32_MAX;

/// The node that each row of a table of positions is about, or `no_node`.
HostArray<std::uint32_t> nodes_of(const NumberTable& table, const EdgeList& graph) {
  const auto in_order = [flip = order_flip(graph.signed_ids)](std::uint64_t id) { return id ^ flip; };
  HostArray<std::uint32_t> nodes(table.rows);
  tbb::parallel_for(std::size_t{0}, table.rows, [&](std::size_t row) {
    const std::uint64_t id = table.ids[row];
    const auto* found = std::ranges::lower_bound(graph.ids, in_order(id), {}, in_order);
    // Such bits are a negative id in one file, and a huge one in the other.
    const bool comparable = table.signed_ids == graph.signed_ids || id <= INT64_MAX;
    const bool known = comparable && found != graph.ids.end() && *found == id;
    nodes[row] = known ? static_cast<std::uint32_t>(found - graph.ids.begin()) : no_node;
  });
  return nodes;
}

}  // namespace

EdgeList read_edge_list(const std::filesystem::path& path, const std::stop_token& stop) {
  return naming_errors(path, [&] {
    NumberTable table = read_number_table(path, {.fields = edge_fields, .ids = 2, .allows_gaps = true}, stop);
    EdgeList graph = number_nodes(table.ids, table.signed_ids);
    // A column with nothing in it is what a separator at the end of each row leaves.
    if (!std::ranges::all_of(table.values, [](double score) { return std::isnan(score); })) {
      graph.scores = std::move(table.values);
    }
    return graph;
  });
}

NodePositions read_node_positions(const std::filesystem::path& path, const EdgeList& graph,
                                  const std::stop_token& stop) {
  return naming_errors(path, [&] {
    const NumberTable table =
        read_number_table(path, {.fields = position_fields, .ids = 1, .last_needs_name = true}, stop);
    const HostArray<std::uint32_t> nodes = nodes_of(table, graph);
    const std::size_t axes = table.rows == 0 ? 2 : table.values.size() / table.rows;
    NodePositions positions{static_cast<int>(axes), {graph.nodes(), {NAN, NAN, NAN}}};
    const auto is_unset = [](const auto& point) { return std::isnan(point[0]); };
    for (std::size_t row = 0; row < table.rows; ++row) {
      if (nodes[row] == no_node) continue;
      std::array<double, 3> point{};
      std::copy_n(&table.values[row * axes], axes, point.begin());
      auto& slot = positions.points[nodes[row]];
      if (!is_unset(slot) && slot != point) {
        throw Error(std::format("node {} has two different positions", graph.id_text(nodes[row])));
      }
      slot = point;
    }
    if (const auto missing = std::ranges::count_if(positions.points, is_unset)) {
      const auto first = std::ranges::find_if(positions.points, is_unset) - positions.points.begin();
      throw Error(std::format("no position is given for {} of the {} nodes, such as node {}", missing,
                              graph.nodes(), graph.id_text(static_cast<std::size_t>(first))));
    }
    return positions;
  });
}

void write_groups(const std::filesystem::path& path, const EdgeList& graph, const GraphResult& result,
                  const std::vector<std::filesystem::path>& inputs, const Progress& progress) {
  require_table_ending(path);
  naming_errors(path, [&] {
    require_not_source(path, {.image = {}, .path = {}, .files = inputs});
    OutputFile file(path);
    HostArray<std::uint64_t> members(graph.nodes());
    std::vector<std::uint32_t> offsets(result.sizes.size() + 1);
    GraphLabeler(Device::cpu)
        .group({result.labels.data(), static_cast<std::int64_t>(graph.nodes()), result.count(),
                graph.ids.data(), members.data(), offsets.data()});

    constexpr std::size_t piece_rows = 8192;
    constexpr std::size_t longest_number = 20;
    const std::size_t rows = offsets.back();
    const auto format_piece = [&](std::int64_t piece) {
      const std::size_t first = static_cast<std::size_t>(piece) * piece_rows;
      progress.reach(first, rows);
      std::string text(piece_rows * 2 * (longest_number + 1), '\0');
      char* end = text.data();
      const auto cell = [&](auto number, char after) {
        end = std::to_chars(end, end + longest_number, number).ptr;
        *end++ = after;
      };
      auto component = static_cast<std::size_t>(std::ranges::upper_bound(offsets, first) - offsets.begin());
      for (std::size_t row = first; row < std::min(first + piece_rows, rows); ++row) {
        if (row == offsets[component]) ++component;
        graph.signed_ids ? cell(static_cast<std::int64_t>(members[row]), ',') : cell(members[row], ',');
        cell(component, '\n');
      }
      text.resize(static_cast<std::size_t>(end - text.data()));
      return text;
    };
    file.write(bytes_of("node,component\n"));
    make_in_order(static_cast<std::int64_t>((rows + piece_rows - 1) / piece_rows), format_piece,
                  [&](const std::string& text) { file.write(bytes_of(text)); });
    give_up_if(progress.stop);
    file.commit();
  });
}

}  // namespace blobscope::io
