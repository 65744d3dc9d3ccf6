#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/io/graph/cells.hpp"
#include "engine/io/graph/table_layout.hpp"

namespace blobscope::io {

/// Ways of writing a number that cannot all be right in one file: the first line with each.
struct Spellings {
  static constexpr std::size_t never = SIZE_MAX;

  std::size_t negative_id = never;
  /// One that only an unsigned type holds.
  std::size_t huge_id = never;
  std::size_t point = never;
  std::size_t comma = never;
  /// One that cannot stand between thousands.
  std::size_t decimal_comma = never;

  void include(const Spellings& other);
  /// Throws Error if the numbers' meaning is in doubt.
  void require_agreement(char separator) const;
};

/// Turns lines into numbers.
class RowParser {
 public:
  RowParser(const TableForm& form, const TableLayout& layout);

  /// Removes the first line from `text`, which ends in a line end. Returns whether it was a row, whose
  /// numbers are then at `ids` and `values`. Throws an Error that names `line` if it is a bad one.
  bool take(std::string_view& text, std::size_t line, std::uint64_t* ids, double* values);
  const Spellings& spellings() const { return spellings_; }

 private:
  bool take_plain(std::string_view& text, std::size_t line, std::uint64_t* ids, double* values);
  void parse(std::string_view text, std::size_t line, std::uint64_t* ids, double* values);
  double value_in(std::string_view cell, std::string_view field, std::size_t line);

  const TableForm& form_;
  const TableLayout& layout_;
  /// The field in each column, or a higher number for none.
  std::vector<std::size_t> fields_;
  CellSplitter split_;
  Spellings spellings_;
};

}  // namespace blobscope::io
