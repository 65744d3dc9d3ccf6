#include "engine/io/table.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "engine/core/in_order.hpp"
#include "engine/io/support/bytes.hpp"
#include "engine/io/support/naming_errors.hpp"
#include "engine/io/write.hpp"
#include "engine/measure/slices.hpp"

namespace blobscope::io {
namespace {

std::string heading(const TableColumns& columns) {
  const auto unit = columns.unit ? name_of(*columns.unit) : "";
  std::string text =
      std::format("{}{}label,voxels", columns.file ? "file," : "", columns.slice ? "slice," : "");
  const auto add_axes = [&](std::string_view name, std::size_t axes, std::string_view suffix = "") {
    for (std::size_t axis = 0; axis < axes; ++axis) {
      text += std::format(",{}_{}{}{}", name, "xyz"[axis], suffix.empty() ? "" : "_", suffix);
    }
  };
  if (columns.area) text += std::format(",area_{}2", unit);
  if (columns.volume) text += std::format(",volume_{}3", unit);
  add_axes("centroid", columns.axes);
  if (columns.picture_position) add_axes("centroid", columns.axes, unit);
  if (columns.ras_position) add_axes("centroid_ras", 3, unit);
  add_axes("min", columns.axes);
  add_axes("max", columns.axes);
  for (const std::string& name : columns.measured) text += ',' + name;
  return text + '\n';
}

/// A spreadsheet would run "=a.png", and take a folder "03-04" for a date. After "./" both stay text, and
/// still name the same file.
std::string file_cell(const std::filesystem::path& path) {
  std::string name = path.string();
  const auto ending = lower_case(path.extension().string());
  const bool has_worded_ending =
      ending.size() > 1 && ending[1] >= 'a' && ending[1] <= 'z' && ending[1] != 'e';
  const bool like_a_formula = name.find_first_of("=+-@ \t\r\n") == 0;
  if (path.is_relative() && !name.starts_with("./") && (like_a_formula || !has_worded_ending)) {
    name.insert(0, "./");
  }
  if (name.find_first_of(",;\"\t\r\n") == std::string::npos) return name;
  std::string quoted = "\"";
  for (const char letter : name) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

/// Of the images that are measured.
Shape measured_shape(const TableColumns& columns, Shape shape) {
  return columns.slice ? shape_of_slice(shape) : shape;
}

/// Formats one input's rows.
class Rows {
 public:
  Rows(const TableColumns& columns, const Source& source)
      : columns_(columns),
        geometry_(source.image->geometry),
        axes_(static_cast<std::size_t>(measured_shape(columns, source.image->shape()).dimensions())),
        by_slice_(columns.slice && source.image->shape().z > 1),
        start_(columns.file ? file_cell(source.path) + ',' : "") {
    const std::vector<Column> own = columns_for(measured_shape(columns, source.image->shape()), geometry_);
    for (const std::string& name : columns.measured) {
      const Column* column = find_column(own, name);
      measured_.push_back(column ? column->value : nullptr);
    }
    if (geometry_.unit && columns.unit) {
      const double factor = millimetres_per(*geometry_.unit) / millimetres_per(*columns.unit);
      for (auto& row : geometry_.affine) std::ranges::for_each(row, [&](double& entry) { entry *= factor; });
    }
    voxel_size_ = geometry_.voxel_size(static_cast<int>(axes_));
  }

  void append(std::string& text, std::size_t label, const Measurements& part, std::size_t index) const {
    const Component& component = (*part.table)[index];
    // At most 20 numbers of at most 25 characters.
    std::array<char, 20 * 26> row;
    char* end = row.data();
    const auto cell = [&](auto number, bool filled = true) {
      if (filled) end = std::to_chars(end, end + 25, number).ptr;
      *end++ = ',';
    };
    const auto cells = [&](const auto& numbers, std::size_t count, std::size_t filled) {
      for (std::size_t axis = 0; axis < count; ++axis) cell(numbers[axis], axis < filled);
    };
    const bool calibrated = geometry_.unit.has_value();
    const double size = static_cast<double>(component.voxels) * voxel_size_;
    const Point centroid = component.centroid();
    const Point position = geometry_.position_of(centroid);
    if (columns_.slice) cell(slice_of(component));
    cell(by_slice_ ? number_in_slice(*part.table, index) : label);
    cell(component.voxels);
    if (columns_.area) cell(size, calibrated && axes_ == 2);
    if (columns_.volume) cell(size, calibrated && axes_ == 3);
    cells(centroid, columns_.axes, axes_);
    if (columns_.picture_position)
      cells(position, columns_.axes, calibrated && !geometry_.anatomical ? axes_ : 0);
    if (columns_.ras_position) cells(position, 3, calibrated && geometry_.anatomical ? 3 : 0);
    cells(component.min, columns_.axes, axes_);
    cells(component.max, columns_.axes, axes_);
    text.append(start_).append(row.data(), end - 1);
    for (const auto& value : measured_) text += ',' + (value ? cell_text(value(part, index)) : "");
    text += '\n';
  }

 private:
  const TableColumns& columns_;
  Geometry geometry_;
  std::size_t axes_;
  /// A picture's table may come in parts that cut its one slice.
  bool by_slice_;
  std::string start_;
  double voxel_size_ = 0;
  std::vector<decltype(Column::value)> measured_;
};

}  // namespace

void TableColumns::include(Shape shape, const Geometry& geometry) {
  shape = measured_shape(*this, shape);
  if (shape.dimensions() == 3) axes = 3;
  for (const Column& column : columns_for(shape, geometry)) {
    if (measures.contains(column.measure) && std::ranges::count(measured, column.name) == 0)
      measured.push_back(column.name);
  }
  if (!geometry.unit) return;
  if (!unit) unit = geometry.unit;
  (shape.dimensions() == 3 ? volume : area) = true;
  (geometry.anatomical ? ras_position : picture_position) = true;
}

TableFile::TableFile(std::filesystem::path path, TableColumns columns)
    : path_(std::move(path)),
      columns_(std::move(columns)),
      file_(naming_errors(path_, [&] { return OutputFile(path_); })) {
  naming_errors(path_, [&] { file_.write(bytes_of(heading(columns_))); });
}

void TableFile::add(const Source& source, const Result& result, const std::shared_ptr<const Image>& intensity,
                    const Progress& progress) {
  constexpr std::size_t piece_rows = 2048;
  const double measuring = columns_.measures.empty() ? 0 : 0.7;
  const Rows rows(columns_, source);
  const Progress formatting = progress.part(measuring, 1);
  std::size_t written = 0;
  const auto write_part = [&](const Measurements& part) {
    const std::size_t count = part.table->size();
    const auto format_piece = [&](std::int64_t piece) {
      const std::size_t first = static_cast<std::size_t>(piece) * piece_rows;
      formatting.reach<std::size_t>(written + first, result.count());
      std::string text;
      for (std::size_t row = first; row < std::min(first + piece_rows, count); ++row) {
        rows.append(text, written + row + 1, part, row);
      }
      return text;
    };
    make_in_order(static_cast<std::int64_t>((count + piece_rows - 1) / piece_rows), format_piece,
                  [&](const std::string& text) { file_.write(bytes_of(text)); });
    written += count;
  };
  naming_errors(path_, [&] {
    require_not_source(path_, source);
    // Stays set if the rows are cut short.
    const bool was_broken = std::exchange(broken_, true);
    for_each_part(result, {result, source.image, intensity}, columns_.measures, progress.part(0, measuring),
                  write_part);
    broken_ = was_broken;
  });
}

void TableFile::commit() {
  naming_errors(path_, [&] {
    if (broken_) throw Error("some rows could not be written, so the table was not saved");
    file_.commit();
  });
}

void write_table(const std::filesystem::path& path, const Source& source, const Result& result,
                 const std::set<Measure>& measures, const std::shared_ptr<const Image>& intensity,
                 const Progress& progress) {
  TableColumns columns{.slice = result.slices, .measures = measures};
  columns.include(source.image->shape(), source.image->geometry);
  TableFile table(path, columns);
  table.add(source, result, intensity, progress);
  give_up_if(progress.stop);
  table.commit();
}

}  // namespace blobscope::io
