#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <ranges>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "engine/measure/form.hpp"
#include "engine/measure/intensity.hpp"

namespace blobscope {

/// Columns that are asked for together, in the table's order. Each has a `define` in definitions/.
enum class Measure {
  size,
  source_class,
  intensity,
  peak,
  diameter,
  axes,
  surface,
  euler,
  border,
  centroid,
  position,
  box,
  count
};

inline auto all_measures() {
  return std::views::iota(0, static_cast<int>(Measure::count)) |
         std::views::transform([](int place) { return static_cast<Measure>(place); });
}

/// Those that an exported table holds only on request.
const std::vector<Measure>& optional_measures();

std::string_view name_of(Measure measure);
/// For a menu.
std::string_view title_of(Measure measure);
bool needs_intensities(Measure measure);
bool needs_forms(Measure measure);

/// Whether each component has a class: the one value that all its voxels share.
bool has_classes(const Rule& rule, const Image& image);

/// What columns are read from. It does not hold on to the labels, and is cheap to copy.
struct Measurements {
  Measurements() = default;
  /// `other` supplies the intensities instead of `labeled`, unless it is null. Both have the labels' shape.
  Measurements(const Result& result, std::shared_ptr<const Image> labeled,
               std::shared_ptr<const Image> other);

  bool has(Measure measure) const;
  /// Passes over the labels, unless the measure can be read already.
  void take(Measure measure, const Result& result, const Progress& progress = {});
  void take(const std::set<Measure>& measures, const Result& result, const Progress& progress = {});
  /// Only if there are `classes`.
  Value class_at(std::size_t row) const;

  std::shared_ptr<const ComponentTable> table;
  std::shared_ptr<const Image> image;
  std::shared_ptr<const Image> values;
  bool classes = false;
  /// Those of the rows, where the image is not in memory.
  std::shared_ptr<const std::vector<Value>> class_values;
  std::shared_ptr<const std::vector<Intensity>> intensities;
  std::shared_ptr<const std::vector<Form>> forms;
};

/// Hands over a result's rows with these measures: all at once, or in parts if its table is stored.
void for_each_part(const Result& result, Measurements whole, const std::set<Measure>& measures,
                   const Progress& progress, const std::function<void(const Measurements&)>& visit);

struct Column {
  enum class Kind { count, index, coordinate, quantity };

  Measure measure;
  Kind kind;
  /// In tables and filters, such as "volume_mm3".
  std::string name;
  /// For people, such as "mm³".
  std::string title;
  std::string explanation;
  /// NaN where there is none. The measurements must have the column's measure.
  std::function<double(const Measurements&, std::size_t row)> value;
};

/// All that such an image has, in the order of their measures. The first two are the label and the voxels.
std::vector<Column> columns_for(Shape shape, const Geometry& geometry);
/// With 3 dimensions, a single slice counts as a volume.
std::vector<Column> columns_for(Shape shape, const Geometry& geometry, int dimensions);
/// For a volume that is labeled slice by slice: those of a 2D image, with "slice" third.
std::vector<Column> slice_columns_for(Shape shape, const Geometry& geometry);

/// Null if there is none of this name.
const Column* find_column(const std::vector<Column>& columns, std::string_view name);

/// Every digit, and nothing for NaN.
std::string cell_text(double value);

}  // namespace blobscope
