#include "engine/measure/columns.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "engine/measure/catalogue.hpp"
#include "engine/measure/form_sums.hpp"
#include "engine/measure/slices.hpp"

namespace blobscope {
namespace {

constexpr auto measure_count = static_cast<std::size_t>(Measure::count);

const Definition& definition_of(Measure measure) {
  static const auto all = []<std::size_t... place>(std::index_sequence<place...>) {
    return std::array{define<static_cast<Measure>(place)>()...};
  }(std::make_index_sequence<measure_count>());
  return all.at(static_cast<std::size_t>(measure));
}

}  // namespace

std::string Catalogue::suffix(int power) const {
  return geometry.unit ? std::format("_{}{}", name_of(*geometry.unit), power > 1 ? std::to_string(power) : "")
                       : "";
}

std::string Catalogue::symbol(int power) const {
  const std::string_view unit = !geometry.unit              ? "px"
                                : geometry.unit == Unit::um ? "µm"
                                                            : name_of(*geometry.unit);
  return std::format("{}{}", unit, std::array{"", "²", "³"}.at(power - 1));
}

const std::vector<Measure>& optional_measures() {
  static const std::vector<Measure> measures = [] {
    std::vector<Measure> found;
    for (const Measure measure : all_measures()) {
      if (definition_of(measure).exported == Definition::Exported::on_request) found.push_back(measure);
    }
    return found;
  }();
  return measures;
}

std::string_view name_of(Measure measure) { return definition_of(measure).name; }

std::string_view title_of(Measure measure) { return definition_of(measure).title; }

bool needs_intensities(Measure measure) {
  return definition_of(measure).source == Definition::Source::intensities;
}

bool needs_forms(Measure measure) { return definition_of(measure).source == Definition::Source::forms; }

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
  Catalogue catalogue{shape, measuring(geometry), dimensions};
  for (const Measure measure : all_measures())
    definition_of(catalogue.measure = measure).add_columns(catalogue);
  return std::move(catalogue.columns);
}

std::vector<Column> slice_columns_for(Shape shape, const Geometry& geometry) {
  std::vector<Column> columns = columns_for(shape_of_slice(shape), geometry);
  columns.front().value = [](From from, Row row) { return number_in_slice(*from.table, row); };
  columns.insert(columns.begin() + 2,
                 {Measure::size, Column::Kind::index, "slice", "Slice", "The slice, counted from 0",
                  [](From from, Row row) { return slice_of((*from.table)[row]); }});
  return columns;
}

const Column* find_column(const std::vector<Column>& columns, std::string_view name) {
  const auto found = std::ranges::find(columns, name, &Column::name);
  return found == columns.end() ? nullptr : &*found;
}

std::string cell_text(double value) { return std::isnan(value) ? std::string() : format_value(value); }

}  // namespace blobscope
