#include "engine/io/support/calibration.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "engine/io/support/text.hpp"

namespace blobscope::io {
namespace {

bool is_positive(double number) { return std::isfinite(number) && number > 0; }

void drop_unusable_geometry(Description& image) {
  Affine& affine = image.geometry.affine;
  // A 2D image's third axis is free, and files often leave it at zero.
  if (image.shape.z == 1 && !is_positive(image.geometry.voxel_size(3))) {
    set_column(affine, 2, normalised(cross(column_of(affine, 0), column_of(affine, 1))));
  }
  if (is_positive(image.geometry.voxel_size(3)) && std::isfinite(length_of(column_of(affine, 3)))) return;
  image.geometry = {};
  image.notes.emplace_back("the file's spacing is zero or not a number, so sizes are in voxels only");
}

void replace_spacing(Description& image, const std::vector<double>& spacing) {
  if (!std::ranges::all_of(spacing, is_positive)) throw UsageError("--spacing must be above zero");
  if (spacing.size() > 3 || (spacing.size() == 2 && image.shape.z > 1)) {
    throw UsageError("--spacing takes one value for all axes, or one for each axis");
  }
  Affine& affine = image.geometry.affine;
  for (std::size_t axis = 0; axis < (spacing.size() == 2 ? 2U : 3U); ++axis) {
    const double step = spacing[spacing.size() == 1 ? 0 : axis];
    set_column(affine, axis, scaled(normalised(column_of(affine, axis)), step));
  }
}

}  // namespace

void set_column(Affine& affine, std::size_t axis, const Point& column) {
  for (std::size_t row = 0; row < 3; ++row) affine[row][axis] = column[row];
}

Affine diagonal_affine(const Point& spacing) {
  return {{{spacing[0], 0, 0, 0}, {0, spacing[1], 0, 0}, {0, 0, spacing[2], 0}}};
}

Affine flip_lps_ras(Affine affine) {
  for (std::size_t row = 0; row < 2; ++row) {
    // Subtracting, unlike negating, makes no negative zeros.
    for (double& entry : affine[row]) entry = 0 - entry;
  }
  return affine;
}

Point difference(const Point& a, const Point& b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }

Point scaled(const Point& vector, double factor) {
  return {vector[0] * factor, vector[1] * factor, vector[2] * factor};
}

Point normalised(const Point& vector) {
  const double length = length_of(vector);
  return {vector[0] / length, vector[1] / length, vector[2] / length};
}

std::optional<NamedUnit> unit_named(std::string_view name) {
  // The micro sign comes as UTF-8, as Greek mu, as Latin-1, and as ImageJ's escape.
  static constexpr std::pair<std::string_view, NamedUnit> spellings[]{
      {"m meter metre", {Unit::m}},
      {"cm centimeter centimetre", {Unit::mm, 10}},
      {"mm millimeter millimetre", {Unit::mm}},
      {"um micron micrometer micrometre \u00b5m \u03bcm \xb5m \\u00b5m \\u03bcm", {Unit::um}},
      {"nm nanometer nanometre", {Unit::nm}},
      {"angstrom \u00c5 \u212b \xc5 \\u00c5 \\u212b", {Unit::nm, 0.1}},
      {"pm picometer picometre", {Unit::nm, 1e-3}},
      {"in inch inches", {Unit::mm, 25.4}}};
  const auto wanted = lower_case(trim(name));
  for (const auto& [names, unit] : spellings) {
    for (const auto spelling : split(names)) {
      if (wanted == spelling || (spelling.size() > 2 && wanted == std::string(spelling) + 's')) return unit;
    }
  }
  return std::nullopt;
}

void set_units(Description& image, std::span<const std::string> names) {
  for (std::size_t row = 0; row < std::min<std::size_t>(names.size(), 3); ++row) {
    const auto named = unit_named(names[row]);
    if (!named) {
      image.geometry = {};
      if (trim(names[row]).empty() || lower_case(names[row]).starts_with("pixel")) return;
      image.notes.push_back(std::format("the unit '{}' is not a known length, so sizes are in voxels only",
                                        printable(names[row].substr(0, 40))));
      return;
    }
    if (row == 0) image.geometry.unit = named->unit;
    for (double& entry : image.geometry.affine[row]) entry *= named->factor_to(*image.geometry.unit);
  }
}

void assume_millimetres(Description& image) {
  const Point spacing = image.geometry.spacing();
  const bool placeholder = image.shape.z == 1 && std::abs(spacing[0] - 1) + std::abs(spacing[1] - 1) < 1e-6;
  if (!placeholder || image.geometry.anatomical) image.geometry.unit = Unit::mm;
}

void settle_geometry(Description& image, const ReadOptions& options) {
  drop_unusable_geometry(image);
  if (options.spacing.empty() && !options.unit) return;
  if (!image.geometry.unit && (options.spacing.empty() || !options.unit)) {
    throw UsageError("the image is uncalibrated, so give both --spacing and --unit");
  }
  if (!options.spacing.empty()) {
    replace_spacing(image, options.spacing);
    std::erase_if(image.notes, [](const std::string& note) { return note.ends_with("in voxels only"); });
  }
  if (options.unit) image.geometry.unit = options.unit;
  // The source's own placement no longer holds.
  image.nifti = nullptr;
}

}  // namespace blobscope::io
