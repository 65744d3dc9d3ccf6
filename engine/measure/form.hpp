#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/core/geometry.hpp"
#include "engine/core/progress.hpp"
#include "engine/pipeline/result.hpp"

namespace blobscope {

/// A component's shape, in the geometry's unit.
struct Form {
  /// The full axes of the ellipsoid with the same second moments, the longest first. In 2D the last is 0.
  std::array<double, 3> axes;
  /// The surface area, or in 2D the perimeter, by Crofton's formula over the directions to all neighbours.
  double surface;
  /// Pieces, minus tunnels, plus cavities; in 2D, pieces minus holes. 18-connectivity counts as 26.
  std::int64_t euler_number;
};

/// A row for each of the table's.
std::vector<Form> measure_form(const Result& result, const Geometry& geometry, const Progress& progress = {});

/// The diameter of the ball with this volume, or of the disc with this area.
double equivalent_diameter(double size, int dimensions);
/// That ball's surface, or that disc's perimeter, over the given one.
double sphericity(double size, double surface, int dimensions);

}  // namespace blobscope
