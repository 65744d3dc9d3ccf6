#include "engine/measure/columns.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <format>
#include <limits>

#include "engine/measure/filters.hpp"
#include "engine/measure/slices.hpp"

namespace blobscope {
namespace {

using enum Column::Kind;
using Row = std::size_t;
using From = const Measurements&;

/// An uncalibrated image is measured in voxels.
Geometry measuring(const Geometry& geometry) { return geometry.unit ? geometry : Geometry{}; }

class Catalogue {
 public:
  Catalogue(Shape shape, const Geometry& geometry, int dimensions)
      : shape_(shape), geometry_(measuring(geometry)), dimensions_(dimensions) {
    add_size();
    add_values();
    add_form();
    add_place();
    std::ranges::stable_sort(columns, {}, &Column::measure);
  }

  std::vector<Column> columns;

 private:
  template <class Get>
  void add(Measure measure, Column::Kind kind, std::string name, std::string title, std::string explanation,
           Get get) {
    columns.push_back({measure, kind, std::move(name), std::move(title), std::move(explanation),
                       [get](From from, Row row) { return static_cast<double>(get(from, row)); }});
  }

  /// "_mm3", to end a name.
  std::string suffix(int power) const {
    return geometry_.unit
               ? std::format("_{}{}", name_of(*geometry_.unit), power > 1 ? std::to_string(power) : "")
               : "";
  }

  /// "mm³".
  std::string symbol(int power) const {
    const std::string_view unit = !geometry_.unit              ? "px"
                                  : geometry_.unit == Unit::um ? "µm"
                                                               : name_of(*geometry_.unit);
    return std::format("{}{}", unit, std::array{"", "²", "³"}.at(power - 1));
  }

  auto size() const {
    return [voxel = geometry_.voxel_size(dimensions_)](From from, Row row) {
      return voxel * static_cast<double>((*from.table)[row].voxels);
    };
  }

  /// A column for each axis of a point, as an index or in world coordinates.
  template <class Get>
  void add_point(Measure measure, Column::Kind kind, bool world, const std::string& name,
                 const std::string& title, const std::string& what, Get point) {
    const bool ras = world && geometry_.anatomical;
    for (int axis = 0; axis < (ras ? 3 : dimensions_); ++axis) {
      add(measure, kind,
          std::format("{}_{}{}{}", name, ras ? "ras_" : "", "xyz"[axis], world ? suffix(1) : ""),
          std::format("{}{}{}", title, (ras ? "RAS" : "xyz")[axis], world ? " " + symbol(1) : ""),
          what + (ras     ? ", in RAS coordinates"
                  : world ? ", along the image's axes"
                          : ", as an index counted from 0"),
          [=, geometry = world ? geometry_ : Geometry{}](From from, Row row) {
            return geometry.position_of(point(from, row))[axis];
          });
    }
  }

  void add_size() {
    const bool flat = dimensions_ == 2;
    add(Measure::size, index, "label", "Label", "The component's number in exported labels",
        [](From, Row row) { return row + 1; });
    add(Measure::size, count, "voxels", flat ? "Pixels" : "Voxels", "Size",
        [](From from, Row row) { return (*from.table)[row].voxels; });
    if (!geometry_.unit) return;
    add(Measure::size, quantity, (flat ? "area" : "volume") + suffix(dimensions_), symbol(dimensions_),
        flat ? "Area" : "Volume", size());
  }

  void add_values() {
    add(Measure::source_class, index, "class", "Class", "The value that the component has in the image",
        [](From from, Row row) {
          return from.classes ? from.class_at(row) : std::numeric_limits<double>::quiet_NaN();
        });
    const auto part = [](double Intensity::* member) {
      return [member](From from, Row row) { return (*from.intensities)[row].*member; };
    };
    add(Measure::intensity, quantity, "mean", "Mean", "The mean value", part(&Intensity::mean));
    add(Measure::intensity, quantity, "min", "Min", "The lowest value", part(&Intensity::min));
    add(Measure::intensity, quantity, "max", "Max", "The highest value", part(&Intensity::max));
    add(Measure::peak, quantity, "peak", "Peak", "The value of the largest magnitude",
        part(&Intensity::peak));
    const bool world = geometry_.unit.has_value();
    add_point(Measure::peak, world ? coordinate : index, world, "peak", "Peak ", "Where the peak lies",
              [shape = shape_](From from, Row row) {
                const auto [line, x] =
                    std::div(static_cast<std::int64_t>((*from.intensities)[row].peak_voxel), shape.x);
                const auto [z, y] = std::div(line, shape.y);
                return Point{static_cast<double>(x), static_cast<double>(y), static_cast<double>(z)};
              });
  }

  void add_form() {
    const bool flat = dimensions_ == 2;
    const std::string round = flat ? "disc of the same area" : "ball of the same volume";
    add(Measure::diameter, quantity, "diameter" + suffix(1), "Diam. " + symbol(1),
        "The diameter of the " + round, [size = size(), dimensions = dimensions_](From from, Row row) {
          return equivalent_diameter(size(from, row), dimensions);
        });
    for (int axis = 0; axis < dimensions_; ++axis) {
      const int rank = axis == dimensions_ - 1 ? 2 : axis;
      add(Measure::axes, quantity, std::array{"major_axis", "middle_axis", "minor_axis"}.at(rank) + suffix(1),
          std::array{"Major ", "Middle ", "Minor "}.at(rank) + symbol(1),
          std::format("An axis of the {} with the same second moments", flat ? "ellipse" : "ellipsoid"),
          [axis](From from, Row row) { return (*from.forms)[row].axes[axis]; });
    }
    add(Measure::surface, quantity, (flat ? "perimeter" : "surface") + suffix(dimensions_ - 1),
        (flat ? "Perim. " : "Surface ") + symbol(dimensions_ - 1),
        "The size of the boundary, that of holes included",
        [](From from, Row row) { return (*from.forms)[row].surface; });
    add(Measure::surface, quantity, "sphericity", "Sphericity",
        "The boundary of the " + round + ", over the component's",
        [size = size(), dimensions = dimensions_](From from, Row row) {
          return sphericity(size(from, row), (*from.forms)[row].surface, dimensions);
        });
    add(Measure::euler, index, "euler_number", "Euler",
        flat ? "1, minus holes" : "1, minus tunnels, plus cavities",
        [](From from, Row row) { return (*from.forms)[row].euler_number; });
  }

  void add_place() {
    add(Measure::border, index, "touches_border", "Border",
        "1 if the component touches the edge of the image",
        [shape = shape_](From from, Row row) { return touches_border((*from.table)[row], shape); });
    const auto centroid = [](From from, Row row) { return (*from.table)[row].centroid(); };
    add_point(Measure::centroid, coordinate, false, "centroid", "", "Centroid", centroid);
    if (geometry_.unit) add_point(Measure::position, coordinate, true, "centroid", "", "Centroid", centroid);
    const auto corner = [](std::array<std::uint32_t, 3> Component::* member) {
      return [member](From from, Row row) {
        const auto [x, y, z] = (*from.table)[row].*member;
        return Point{1.0 * x, 1.0 * y, 1.0 * z};
      };
    };
    add_point(Measure::box, index, false, "min", "From ", "The bounding box's first voxel",
              corner(&Component::min));
    add_point(Measure::box, index, false, "max", "To ", "The bounding box's last voxel",
              corner(&Component::max));
  }

  Shape shape_;
  Geometry geometry_;
  int dimensions_;
};

}  // namespace

std::string_view name_of(Measure measure) {
  constexpr std::array names{"size",    "class", "intensity", "peak",     "diameter", "axes",
                             "surface", "euler", "border",    "centroid", "position", "box"};
  return names.at(static_cast<std::size_t>(measure));
}

bool needs_intensities(Measure measure) { return measure == Measure::intensity || measure == Measure::peak; }

bool needs_forms(Measure measure) {
  return measure == Measure::axes || measure == Measure::surface || measure == Measure::euler;
}

bool has_classes(const Rule& rule, const Image& image) {
  return rule.join == Join::equal && !rule.invert && image.channels() == 1;
}

Measurements::Measurements(const Result& result, std::shared_ptr<const Image> labeled,
                           std::shared_ptr<const Image> other)
    : table(result.table),
      image(std::move(labeled)),
      values(other ? std::move(other) : image),
      classes(has_classes(result.rule, *image)) {}

bool Measurements::has(Measure measure) const {
  return (intensities || !needs_intensities(measure)) && (forms || !needs_forms(measure));
}

void Measurements::take(Measure measure, const Result& result, const Progress& progress) {
  if (has(measure)) return;
  if (needs_forms(measure)) {
    forms = std::make_shared<std::vector<Form>>(measure_form(result, measuring(image->geometry), progress));
  } else {
    intensities = std::make_shared<std::vector<Intensity>>(measure_intensity(result, *values, progress));
  }
}

void Measurements::take(const std::set<Measure>& measures, const Result& result, const Progress& progress) {
  // Intensities come first in the set, and take about a third of the time if forms follow.
  const double share = !std::ranges::any_of(measures, needs_forms)        ? 1
                       : std::ranges::any_of(measures, needs_intensities) ? 0.3
                                                                          : 0;
  for (const Measure measure : measures) {
    take(measure, result, needs_forms(measure) ? progress.part(share, 1) : progress.part(0, share));
  }
}

Value Measurements::class_at(std::size_t row) const {
  return class_values ? (*class_values)[row] : class_of((*table)[row], *image);
}

void for_each_part(const Result& result, Measurements whole, const std::set<Measure>& measures,
                   const Progress& progress, const std::function<void(const Measurements&)>& visit) {
  if (result.stored_table) return result.stored_table->for_each_part(visit);
  whole.take(measures, result, progress);
  visit(whole);
}

std::vector<Column> columns_for(Shape shape, const Geometry& geometry) {
  return columns_for(shape, geometry, shape.dimensions());
}

std::vector<Column> columns_for(Shape shape, const Geometry& geometry, int dimensions) {
  return Catalogue(shape, geometry, dimensions).columns;
}

std::vector<Column> slice_columns_for(Shape shape, const Geometry& geometry) {
  std::vector<Column> columns = columns_for(shape_of_slice(shape), geometry);
  columns.front().value = [](From from, Row row) { return number_in_slice(*from.table, row); };
  columns.insert(columns.begin() + 2, {Measure::size, index, "slice", "Slice", "The slice, counted from 0",
                                       [](From from, Row row) { return slice_of((*from.table)[row]); }});
  return columns;
}

const Column* find_column(const std::vector<Column>& columns, std::string_view name) {
  const auto found = std::ranges::find(columns, name, &Column::name);
  return found == columns.end() ? nullptr : &*found;
}

std::string cell_text(double value) { return std::isnan(value) ? std::string() : format_value(value); }

}  // namespace blobscope
