#include "engine/io/graph/cells.hpp"

#include <algorithm>
#include <array>
#include <boost/token_functions.hpp>
#include <cmath>

#include "engine/io/support/text.hpp"

namespace blobscope::io {
namespace {

constexpr std::string_view digits = "0123456789";

/// Whether a number such as 1.2e+05 shows all its digits. Spreadsheets round from twelve digits on.
bool is_written_in_full(std::string_view cell, double size) {
  const auto written = std::ranges::count_if(cell.substr(0, cell.find_first_of("eE")), is_digit);
  return size < 1e11 || (size < 0x1p53 && size < std::pow(10.0, static_cast<double>(written)));
}

}  // namespace

std::string_view take_line(std::string_view& text) {
  const auto end = std::ranges::find_if(text, [](char letter) { return letter == '\n' || letter == '\r'; });
  const std::string_view line(text.begin(), end);
  text.remove_prefix(line.size());
  if (text.starts_with('\r')) text.remove_prefix(1);
  if (text.starts_with('\n')) text.remove_prefix(1);
  return line;
}

bool holds_nothing(std::string_view line) {
  const auto first = line.find_first_not_of(" \t,;\"");
  if (first == std::string_view::npos) return true;
  if (line[first] != '#' && line[first] != '%') return false;
  // A spreadsheet's failed formula is a bad cell, and no comment.
  constexpr std::array failures{"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"};
  return std::ranges::none_of(failures,
                              [&](const char* text) { return line.substr(first).starts_with(text); });
}

const std::vector<std::string_view>& CellSplitter::operator()(std::string_view line) {
  cells_.clear();
  const bool blanks = separator_ == ' ';
  const auto add = [&](std::string_view cell) {
    if (cell = trim(cell); !blanks || !cell.empty()) cells_.push_back(cell);
  };
  if (line.find('"') == std::string_view::npos) {
    line = line.substr(0, line.find(" # "));
    const auto separates = [&](char letter) { return letter == separator_ || (blanks && letter == '\t'); };
    for (auto first = line.begin();; ++first) {
      const auto end = std::find_if(first, line.end(), separates);
      add({first, end});
      if (first = end; end == line.end()) return cells_;
    }
  }
  boost::escaped_list_separator<char> next_cell("", blanks ? " \t" : std::string(1, separator_), "\"");
  next_cell.reset();
  unquoted_.clear();
  auto position = line.begin();
  for (std::string cell; next_cell(position, line.end(), cell);) unquoted_.push_back(cell);
  std::ranges::for_each(unquoted_, add);
  return cells_;
}

std::optional<double> decimal_in(std::string_view cell) {
  const auto comma = cell.find(',');
  if (comma == std::string_view::npos) return to_number<double>(cell);
  std::array<char, 64> copy;
  if (cell.size() > copy.size()) return std::nullopt;
  std::ranges::copy(cell, copy.begin());
  copy[comma] = '.';
  return to_number<double>({copy.data(), cell.size()});
}

bool could_be_thousands(std::string_view cell) {
  if (cell.starts_with('-') || cell.starts_with('+')) cell.remove_prefix(1);
  const auto mark = cell.find_first_not_of(digits);
  return mark >= 1 && mark <= 3 && cell[0] != '0' && (cell[mark] == ',' || cell[mark] == '.') &&
         cell.size() == mark + 4 && cell.find_first_not_of(digits, mark + 1) == std::string_view::npos;
}

bool is_gap(std::string_view cell) {
  const auto lower = lower_case(cell);
  return lower.empty() || lower == "na" || lower == "n/a" || lower == "null";
}

Id id_in(std::string_view cell, std::string_view field) {
  if (const auto id = to_number<std::uint64_t>(cell)) return {*id};
  if (const auto id = to_number<std::int64_t>(cell)) return {static_cast<std::uint64_t>(*id), *id < 0};
  if (cell.empty()) throw Error(std::format("the {} is missing", field));
  const auto refuse = [&](std::string_view why) {
    return Error(std::format("the {} {} {}", field, shown(cell), why));
  };
  if (could_be_thousands(cell)) throw refuse("may have a thousands separator: save ids as plain digits");
  // NumPy and R write whole numbers as 1.2e+01.
  const auto number = decimal_in(cell);
  if (!number || !std::isfinite(*number) || *number != std::trunc(*number)) {
    throw refuse("is not a whole number");
  }
  if (cell.find_first_of(".,eE") == std::string_view::npos) throw refuse("does not fit in 64 bits");
  if (!is_written_in_full(cell, std::abs(*number))) {
    throw refuse("may have been rounded: save ids as plain digits");
  }
  return {static_cast<std::uint64_t>(static_cast<std::int64_t>(*number)), *number < 0};
}

std::string shown(std::string_view cell) {
  constexpr std::size_t most = 40;
  return std::format("'{}{}'", printable(cell.substr(0, most)), cell.size() > most ? "..." : "");
}

}  // namespace blobscope::io
