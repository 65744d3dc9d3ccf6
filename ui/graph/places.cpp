#include "ui/graph/places.hpp"

#include <vtkBoundingBox.h>
#include <vtkFast2DLayoutStrategy.h>
#include <vtkMutableUndirectedGraph.h>
#include <vtkNew.h>
#include <vtkPoints.h>
#include <vtkSimple2DLayoutStrategy.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "engine/core/geometry.hpp"

namespace blobscope::ui {
namespace {

/// Scales all axes alike.
std::vector<QVector3D> within_unit_cube(const std::vector<Point>& points) {
  vtkBoundingBox box;
  for (const auto& [x, y, z] : points) box.AddPoint(x, y, z);
  Point centre{};
  box.GetCenter(centre.data());
  const double reach = box.GetMaxLength() > 0 ? box.GetMaxLength() / 2 : 1;
  std::vector<QVector3D> scaled(points.size());
  std::ranges::transform(points, scaled.begin(), [&](const Point& point) {
    const auto along = [&](int axis) {
      const double share = (point[axis] - centre[axis]) / reach;
      // Coordinates near the largest double overflow.
      return std::isfinite(share) ? static_cast<float>(share) : 0;
    };
    return QVector3D(along(0), along(1), along(2));
  });
  return scaled;
}

/// A sunflower's seeds, about 1 apart.
Point seed(std::uint32_t index) {
  constexpr double golden_angle = 2.399963229728653;
  const double radius = 0.55 * std::sqrt(index + 0.5);
  return {radius * std::cos(index * golden_angle), radius * std::sin(index * golden_angle), 0};
}

/// Each node's index within its piece.
std::vector<std::uint32_t> ranks_in(const GraphResult& pieces) {
  std::vector<std::uint32_t> taken(pieces.count() + 1);
  std::vector<std::uint32_t> ranks(pieces.labels.size());
  std::ranges::transform(pieces.labels, ranks.begin(), [&](std::uint32_t piece) { return taken[piece]++; });
  return ranks;
}

/// Puts the pieces on shelves, the largest first. `within(node)` lies in the unit cube.
template <class Within>
Places on_shelves(const GraphResult& pieces, Within within) {
  const auto side_of = [&](std::uint32_t piece) { return std::sqrt(pieces.sizes[piece]) + 0.5; };
  std::vector<std::uint32_t> order(pieces.count());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, [&](std::uint32_t piece) { return pieces.sizes[piece]; });
  double area = 0;
  for (const std::uint32_t piece : order) area += side_of(piece) * side_of(piece);

  std::vector<Point> centres(order.size());
  double x = 0;
  double top = 0;
  double bottom = 0;
  for (const std::uint32_t piece : order) {
    const double side = side_of(piece);
    if (x > 0 && x + side / 2 > std::sqrt(area)) {
      x = 0;
      top = bottom;
    }
    centres[piece] = {x + side / 2, top - side / 2, 0};
    x += side;
    bottom = std::min(bottom, top - side);
  }
  std::vector<Point> points(pieces.labels.size());
  for (std::size_t node = 0; node < points.size(); ++node) {
    const std::uint32_t piece = pieces.labels[node] - 1;
    const QVector3D offset = within(node) * static_cast<float>(side_of(piece) / 2 - 0.4);
    points[node] = {centres[piece][0] + offset.x(), centres[piece][1] + offset.y(), 0};
  }
  return {within_unit_cube(points)};
}

template <class Strategy>
void settle(vtkGraph& graph, const Progress& progress) {
  vtkNew<Strategy> strategy;
  strategy->SetIterationsPerLayout(1);
  strategy->SetGraph(&graph);
  for (int turn = 0; strategy->IsLayoutComplete() == 0; ++turn) {
    progress.reach(turn, strategy->GetMaxNumberOfIterations());
    strategy->Layout();
  }
}

std::vector<QVector3D> piece_laid_out(std::uint32_t nodes, const std::vector<std::uint32_t>& ends,
                                      const Progress& progress) {
  // The exact forces take time with the square of the nodes, and the others a fixed 100 × 100 grid.
  constexpr std::uint32_t most_exact = 1000;
  vtkNew<vtkMutableUndirectedGraph> graph;
  graph->SetNumberOfVertices(nodes);
  for (std::size_t end = 0; end < ends.size(); end += 2) {
    give_up_if(progress.stop);
    graph->AddEdge(ends[end], ends[end + 1]);
  }
  vtkNew<vtkPoints> moving;
  for (std::uint32_t node = 0; node < nodes; ++node) moving->InsertNextPoint(seed(node).data());
  graph->SetPoints(moving);
  (nodes <= most_exact ? settle<vtkSimple2DLayoutStrategy> : settle<vtkFast2DLayoutStrategy>)(*graph,
                                                                                              progress);
  std::vector<Point> points(nodes);
  for (std::uint32_t node = 0; node < nodes; ++node) graph->GetPoint(node, points[node].data());
  return within_unit_cube(points);
}

}  // namespace

Places places_of(const io::NodePositions& positions) {
  return {within_unit_cube(positions.points), positions.dimensions == 2};
}

Places packed_places(const GraphResult& pieces) {
  const std::vector<std::uint32_t> ranks = ranks_in(pieces);
  return on_shelves(pieces, [&](std::size_t node) {
    const Point point = seed(ranks[node]);
    const double reach = 0.55 * std::sqrt(pieces.sizes[pieces.labels[node] - 1]);
    return QVector3D(static_cast<float>(point[0] / reach), static_cast<float>(point[1] / reach), 0);
  });
}

Places laid_out_places(const EdgeList& graph, const GraphResult& pieces, const Progress& progress) {
  const std::vector<std::uint32_t> ranks = ranks_in(pieces);
  std::vector<std::vector<std::uint32_t>> ends(pieces.count());
  for (const std::uint32_t node : graph.ends) ends[pieces.labels[node] - 1].push_back(ranks[node]);

  // Small pieces recur, such as the single edge, and are laid out once.
  std::map<std::vector<std::uint32_t>, std::vector<QVector3D>> layouts;
  std::vector<const std::vector<QVector3D>*> layout_of(pieces.count());
  double done = 0;
  for (std::uint32_t piece = 0; piece < pieces.count(); ++piece) {
    const double before =
        std::exchange(done, done + pieces.sizes[piece] / static_cast<double>(graph.nodes()));
    const auto [entry, is_new] = layouts.try_emplace(std::move(ends[piece]));
    if (is_new)
      entry->second = piece_laid_out(pieces.sizes[piece], entry->first, progress.part(before, done));
    layout_of[piece] = &entry->second;
  }
  return on_shelves(pieces,
                    [&](std::size_t node) { return (*layout_of[pieces.labels[node] - 1])[ranks[node]]; });
}

}  // namespace blobscope::ui
