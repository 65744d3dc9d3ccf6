#include "app/cli/option_values.hpp"

#include <algorithm>
#include <cmath>

#include "engine/io/support/calibration.hpp"

namespace blobscope {

std::vector<Tolerance> tolerances_in(std::string_view text) {
  std::vector<Tolerance> tolerances;
  for (const auto piece : io::split(text, ",")) {
    const auto colon = piece.find(':');
    tolerances.push_back({parse_value(piece.substr(0, colon)),
                          parse_value(colon == std::string_view::npos ? piece : piece.substr(colon + 1))});
  }
  if (tolerances.empty()) throw UsageError("a number is needed");
  return tolerances;
}

std::vector<double> spacing_in(std::string_view text) {
  const auto spacing = io::numbers_in<double>(text, "a spacing", ",xX ");
  if (spacing.empty() || spacing.size() > 3 ||
      !std::ranges::all_of(spacing, [](double s) { return s > 0; })) {
    throw UsageError("give one to three numbers above zero, with decimal points, such as 0.5,0.5,2");
  }
  return spacing;
}

Shape shape_in(std::string_view text) {
  const auto lengths = io::split(text, ",xX ");
  if (lengths.size() != 2 && lengths.size() != 3) throw UsageError("give two or three lengths, x first");
  const auto length = [&](std::size_t axis) { return whole_number<std::int64_t>(lengths[axis], 1); };
  return {length(0), length(1), lengths.size() == 3 ? length(2) : 1};
}

std::uint64_t size_in(std::string_view text) {
  const std::size_t end = std::min(text.find_first_not_of("0123456789."), text.size());
  const auto number = io::to_number<double>(text.substr(0, end));
  const std::string unit = io::lower_case(io::trim(text.substr(end)));
  for (int shift = 0; const std::string prefix : {"", "k", "m", "g", "t"}) {
    if (number && std::ldexp(*number, shift) >= 0x1p20 &&
        (unit == prefix || unit == prefix + "b" || unit == prefix + "ib")) {
      return static_cast<std::uint64_t>(std::min(std::ldexp(*number, shift), 0x1p62));
    }
    shift += 10;
  }
  throw UsageError(
      std::format("'{}' is not a size of 1M or more, such as 512M or 1.5G", io::printable(text)));
}

ColumnRange range_in(std::string_view text) {
  const auto equals = text.find('=');
  if (equals == std::string_view::npos)
    throw UsageError("give COLUMN=LO:HI, such as sphericity=0.8: or class=3");
  const auto bounds = text.substr(equals + 1);
  const auto colon = bounds.find(':');
  const auto bound = [](std::string_view part) {
    return io::trim(part).empty() ? std::nullopt : std::optional(parse_value(io::trim(part)));
  };
  const ColumnRange range{io::lower_case(io::trim(text.substr(0, equals))), bound(bounds.substr(0, colon)),
                          bound(colon == std::string_view::npos ? bounds : bounds.substr(colon + 1))};
  if (!range.min && !range.max) throw UsageError("the range needs at least one end");
  return range;
}

Unit unit_in(std::string_view text) {
  const auto named = io::unit_named(text);
  if (!named || named->factor != 1) throw UsageError("give m, mm, um or nm");
  return named->unit;
}

}  // namespace blobscope
