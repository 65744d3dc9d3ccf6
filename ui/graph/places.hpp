#pragma once

#include <QVector3D>
#include <vector>

#include "engine/core/progress.hpp"
#include "engine/io/graph_files.hpp"

namespace blobscope::ui {

/// Where a graph's nodes are drawn: around the origin, and at most 1 from it along any axis.
struct Places {
  std::vector<QVector3D> points;
  bool flat = true;
};

Places places_of(const io::NodePositions& positions);

// In these two, `pieces` are the components of the graph with all its edges. Each gets a square of its own.

/// Quick, and blind to the edges within a piece.
Places packed_places(const GraphResult& pieces);
/// Lays each piece out by VTK's forces.
Places laid_out_places(const EdgeList& graph, const GraphResult& pieces, const Progress& progress);

}  // namespace blobscope::ui
