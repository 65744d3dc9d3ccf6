#include "engine/measure/catalogue.hpp"

namespace blobscope {

using enum Column::Kind;
using enum Definition::Source;
using enum Definition::Exported;

namespace {

std::string round_body(const Catalogue& to) {
  return to.flat() ? "disc of the same area" : "ball of the same volume";
}

}  // namespace

template <>
Definition define<Measure::diameter>() {
  const auto add_columns = [](Catalogue& to) {
    to.add(quantity, "diameter" + to.suffix(1), "Diam. " + to.symbol(1),
           "The diameter of the " + round_body(to),
           [size = to.size(), dimensions = to.dimensions](From from, Row row) {
             return equivalent_diameter(size(from, row), dimensions);
           });
  };
  return {"diameter", "Equivalent diameter", table, on_request, add_columns};
}

template <>
Definition define<Measure::axes>() {
  const auto add_columns = [](Catalogue& to) {
    const std::string body = to.flat() ? "ellipse" : "ellipsoid";
    for (int axis = 0; axis < to.dimensions; ++axis) {
      const int rank = axis == to.dimensions - 1 ? 2 : axis;
      to.add(quantity, std::array{"major_axis", "middle_axis", "minor_axis"}.at(rank) + to.suffix(1),
             std::array{"Major ", "Middle ", "Minor "}.at(rank) + to.symbol(1),
             "An axis of the " + body + " with the same second moments",
             [axis](From from, Row row) { return (*from.forms)[row].axes[axis]; });
    }
  };
  return {"axes", "Principal axes", forms, on_request, add_columns};
}

template <>
Definition define<Measure::surface>() {
  const auto add_columns = [](Catalogue& to) {
    to.add(quantity, (to.flat() ? "perimeter" : "surface") + to.suffix(to.dimensions - 1),
           (to.flat() ? "Perim. " : "Surface ") + to.symbol(to.dimensions - 1),
           "The size of the boundary, that of holes included",
           [](From from, Row row) { return (*from.forms)[row].surface; });
    to.add(quantity, "sphericity", "Sphericity",
           "The boundary of the " + round_body(to) + ", over the component's",
           [size = to.size(), dimensions = to.dimensions](From from, Row row) {
             return sphericity(size(from, row), (*from.forms)[row].surface, dimensions);
           });
  };
  return {"surface", "Surface or perimeter, and sphericity", forms, on_request, add_columns};
}

template <>
Definition define<Measure::euler>() {
  const auto add_columns = [](Catalogue& to) {
    to.add(index, "euler_number", "Euler", to.flat() ? "1, minus holes" : "1, minus tunnels, plus cavities",
           [](From from, Row row) { return (*from.forms)[row].euler_number; });
  };
  return {"euler", "Euler number", forms, on_request, add_columns};
}

}  // namespace blobscope
