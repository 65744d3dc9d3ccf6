#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/core/vectors.hpp"
#include "engine/io/read.hpp"

namespace blobscope::io {

void set_column(Affine& affine, std::size_t axis, const Point& column);
Affine diagonal_affine(const Point& spacing);
/// Turns LPS positions, as DICOM and ITK have them, into RAS ones, and back.
Affine flip_lps_ras(Affine affine);

Point difference(const Point& a, const Point& b);
Point scaled(const Point& vector, double factor);
Point normalised(const Point& vector);

/// A unit as files spell it, in terms of one of ours: "cm" is 10 mm.
struct NamedUnit {
  Unit unit;
  double factor = 1;

  double factor_to(Unit other) const { return factor * (millimetres_per(unit) / millimetres_per(other)); }
};

/// Nothing if the name is not that of a length.
std::optional<NamedUnit> unit_named(std::string_view name);

/// Gives `image`'s geometry the unit of its x axis, and converts each row of the affine from the unit that
/// `names` has for it. With a name that is not a length, the image stays uncalibrated.
void set_units(Description& image, std::span<const std::string> names);

/// For NRRD and MetaImage, which rarely name a unit: millimetres, except for a picture with a spacing of 1,
/// which is what their writers put down when they know none.
void assume_millimetres(Description& image);

/// Replaces an unusable geometry by none, and then applies the user's spacing and unit.
void settle_geometry(Description& image, const ReadOptions& options);

}  // namespace blobscope::io
