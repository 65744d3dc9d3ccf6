#pragma once

#include <format>
#include <string_view>
#include <vector>

#include "engine/core/geometry.hpp"
#include "engine/io/support/text.hpp"
#include "engine/pipeline/settings.hpp"

namespace blobscope {

// From an option's text to its value. Each throws an Error that says what is wanted.

/// CLI11's own conversion would read "010" as octal.
template <class Number>
Number whole_number(std::string_view text, Number least = 0) {
  const auto number = io::to_number<Number>(text);
  if (number && *number >= least) return *number;
  throw UsageError(std::format("'{}' is not a whole number of at least {}", io::printable(text), least));
}

template <class Values, class Name>
auto one_of(std::string_view text, const Values& values, Name name) {
  std::vector<std::string> names;
  for (const auto& value : values) {
    if (io::lower_case(text) == names.emplace_back(name(value))) return value;
  }
  throw UsageError(std::format("'{}' is not one of {}", io::printable(text), io::join(names, ", ")));
}

std::vector<Tolerance> tolerances_in(std::string_view text);
std::vector<double> spacing_in(std::string_view text);
Shape shape_in(std::string_view text);
/// Bytes. Units are powers of two, however they are spelled.
std::uint64_t size_in(std::string_view text);
ColumnRange range_in(std::string_view text);
Unit unit_in(std::string_view text);

}  // namespace blobscope
