#include "engine/io/graph/row_parser.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/io/support/text.hpp"

namespace blobscope::io {
namespace {

void note(std::size_t& first, std::size_t line) { first = std::min(first, line); }

}  // namespace

void Spellings::include(const Spellings& other) {
  note(negative_id, other.negative_id);
  note(huge_id, other.huge_id);
  note(point, other.point);
  note(comma, other.comma);
  note(decimal_comma, other.decimal_comma);
}

void Spellings::require_agreement(char separator) const {
  if (negative_id != never && huge_id != never) {
    throw Error(std::format("line {} has a negative id, and line {} one above {}: no 64-bit type holds both",
                            negative_id, huge_id, INT64_MAX));
  }
  if (comma == never) return;
  if (point != never) {
    throw Error(
        std::format("line {} has a number with a comma, and line {} one with a point: use one decimal "
                    "mark, and none between thousands",
                    comma, point));
  }
  // Spreadsheets save with semicolons where the comma is the decimal mark.
  if (decimal_comma == never && separator != ';') {
    throw Error(
        std::format("line {}: the comma in a number may mark decimals or thousands: use decimal points, "
                    "and no mark between thousands",
                    comma));
  }
}

RowParser::RowParser(const TableForm& form, const TableLayout& layout)
    : form_(form), layout_(layout), fields_(layout.width, SIZE_MAX), split_(layout.separator) {
  for (std::size_t field = 0; field < layout.columns.size(); ++field) fields_[layout.columns[field]] = field;
}

bool RowParser::take(std::string_view& text, std::size_t line, std::uint64_t* ids, double* values) {
  if (take_plain(text, line, ids, values)) return true;
  const auto row = take_line(text);
  if (holds_nothing(row)) return false;
  try {
    parse(row, line, ids, values);
  } catch (const Error& error) {
    throw Error(std::format("line {}: {}", line, error.what()));
  }
  return true;
}

/// Takes a row of bare numbers, as programs write it, in one pass. Leaves any other to `parse`.
bool RowParser::take_plain(std::string_view& text, std::size_t line, std::uint64_t* ids, double* values) {
  const char* next = text.data();
  const char* const end = next + text.size();
  const char separator = layout_.separator;
  bool point = false;
  for (bool first = true; const std::size_t field : fields_) {
    if (!std::exchange(first, false) && *next++ != separator) return false;
    if (field < form_.ids) {
      const auto [after, error] = std::from_chars(next, end, ids[field]);
      if (error != std::errc{} || ids[field] > INT64_MAX) return false;
      next = after;
      continue;
    }
    double value = 0;
    const auto [after, error] = std::from_chars(next, end, value);
    if (error != std::errc{} || !std::isfinite(value)) return false;
    if (field != SIZE_MAX) {
      values[field - form_.ids] = value;
      point |= spellings_.point == Spellings::never && std::find(next, after, '.') != after;
    }
    next = after;
  }
  if (*next != '\n' && *next != '\r') return false;
  if (point) note(spellings_.point, line);
  text = {next, end};
  text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
  return true;
}

void RowParser::parse(std::string_view text, std::size_t line, std::uint64_t* ids, double* values) {
  // The rest of such a cell, on the next line, could pass for a row.
  if (std::ranges::count(text, '"') % 2 != 0) throw Error("a quote is not closed");
  const auto& cells = split_(text);
  std::size_t count = cells.size();
  while (count > layout_.width && cells[count - 1].empty()) --count;
  if (count != layout_.width) {
    const bool commas = count > layout_.width && layout_.separator == ',';
    throw Error(std::format("{} has {} cell{} instead of {}{}", shown(text), count, count == 1 ? "" : "s",
                            layout_.width, commas ? "; with decimal commas, separate by semicolons" : ""));
  }
  for (std::size_t field = 0; field < layout_.columns.size(); ++field) {
    const auto cell = cells[layout_.columns[field]];
    const auto name = form_.fields[field].name;
    if (field >= form_.ids) {
      values[field - form_.ids] = value_in(cell, name, line);
      continue;
    }
    const Id id = id_in(cell, name);
    ids[field] = id.bits;
    if (id.bits > INT64_MAX) note(id.negative ? spellings_.negative_id : spellings_.huge_id, line);
  }
}

double RowParser::value_in(std::string_view cell, std::string_view field, std::size_t line) {
  const auto value = decimal_in(cell);
  if (!value && form_.allows_gaps && is_gap(cell)) return NAN;
  if (!value || !(form_.allows_gaps || std::isfinite(*value))) {
    throw Error(std::format("the {} {} is not a number", field, shown(cell)));
  }
  if (cell.find('.') != std::string_view::npos) note(spellings_.point, line);
  if (cell.find(',') != std::string_view::npos) {
    note(spellings_.comma, line);
    if (spellings_.decimal_comma == Spellings::never && !could_be_thousands(cell))
      spellings_.decimal_comma = line;
  }
  return *value;
}

}  // namespace blobscope::io
