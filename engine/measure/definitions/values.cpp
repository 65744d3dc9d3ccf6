#include <cstdlib>
#include <limits>
#include "engine/measure/catalogue.hpp"

namespace blobscope {

using enum Column::Kind;
using enum Definition::Source;
using enum Definition::Exported;

namespace {

auto part(double Intensity::* member) {
  return [member](From from, Row row) { return (*from.intensities)[row].*member; };
}

}  // namespace

template <>
Definition define<Measure::source_class>() {
  const auto add_columns = [](Catalogue& to) {
    to.add(index, "class", "Class", "The value that the component has in the image", [](From from, Row row) {
      return from.classes ? from.class_at(row) : std::numeric_limits<double>::quiet_NaN();
    });
  };
  return {"class", "Class", table, on_request, add_columns};
}

template <>
Definition define<Measure::intensity>() {
  const auto add_columns = [](Catalogue& to) {
    to.add(quantity, "mean", "Mean", "The mean value", part(&Intensity::mean));
    to.add(quantity, "min", "Min", "The lowest value", part(&Intensity::min));
    to.add(quantity, "max", "Max", "The highest value", part(&Intensity::max));
  };
  return {"intensity", "Mean, minimum and maximum", intensities, on_request, add_columns};
}

template <>
Definition define<Measure::peak>() {
  const auto add_columns = [](Catalogue& to) {
    to.add(quantity, "peak", "Peak", "The value of the largest magnitude", part(&Intensity::peak));
    const bool world = to.geometry.unit.has_value();
    to.add_point(world ? coordinate : index, world, "peak", "Peak ", "Where the peak lies",
                 [shape = to.shape](From from, Row row) {
                   const auto [line, x] =
                       std::div(static_cast<std::int64_t>((*from.intensities)[row].peak_voxel), shape.x);
                   const auto [z, y] = std::div(line, shape.y);
                   return Point{static_cast<double>(x), static_cast<double>(y), static_cast<double>(z)};
                 });
  };
  return {"peak", "Peak and its position", intensities, on_request, add_columns};
}

}  // namespace blobscope
