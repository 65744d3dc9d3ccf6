#include "engine/measure/catalogue.hpp"
#include "engine/measure/filters.hpp"

namespace blobscope {

using enum Column::Kind;
using enum Definition::Source;
using enum Definition::Exported;

namespace {

constexpr auto centroid_at = [](From from, Row row) { return (*from.table)[row].centroid(); };

auto corner(std::array<std::uint32_t, 3> Component::* member) {
  return [member](From from, Row row) {
    const auto [x, y, z] = (*from.table)[row].*member;
    return Point{1.0 * x, 1.0 * y, 1.0 * z};
  };
}

}  // namespace

template <>
Definition define<Measure::border>() {
  const auto add_columns = [](Catalogue& to) {
    to.add(index, "touches_border", "Border", "1 if the component touches the edge of the image",
           [shape = to.shape](From from, Row row) { return touches_border((*from.table)[row], shape); });
  };
  return {"border", "Touches the border", table, on_request, add_columns};
}

template <>
Definition define<Measure::centroid>() {
  const auto add_columns = [](Catalogue& to) {
    to.add_point(coordinate, false, "centroid", "", "Centroid", centroid_at);
  };
  return {"centroid", "Centroid, as indices", table, always, add_columns};
}

template <>
Definition define<Measure::position>() {
  const auto add_columns = [](Catalogue& to) {
    if (to.geometry.unit) to.add_point(coordinate, true, "centroid", "", "Centroid", centroid_at);
  };
  return {"position", "Centroid, in world coordinates", table, always, add_columns};
}

template <>
Definition define<Measure::box>() {
  const auto add_columns = [](Catalogue& to) {
    to.add_point(index, false, "min", "From ", "The bounding box's first voxel", corner(&Component::min));
    to.add_point(index, false, "max", "To ", "The bounding box's last voxel", corner(&Component::max));
  };
  return {"box", "Bounding box", table, always, add_columns};
}

}  // namespace blobscope
