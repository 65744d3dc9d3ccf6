#include "engine/io/graph/table_layout.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/io/graph/cells.hpp"
#include "engine/io/support/byte_stream.hpp"
#include "engine/io/support/text.hpp"

namespace blobscope::io {
namespace {

constexpr std::size_t sample_lines = 200;

bool is_number(std::string_view cell) { return decimal_in(cell).has_value(); }

struct Line {
  std::string_view text;
  std::size_t number = 0;
  std::vector<std::string> cells{};

  std::ptrdiff_t numbers() const { return std::ranges::count_if(cells, is_number); }
  bool starts_with_number() const { return !cells.empty() && is_number(cells[0]); }
  /// With whatever separator.
  bool has_only_numbers() const { return std::ranges::all_of(split(text, " \t,;\""), is_number); }
  /// Whether it is a row beyond doubt.
  bool is_row() const { return starts_with_number() && numbers() >= 2; }
};

/// The first lines that hold something.
std::vector<Line> sample_of(std::string_view text, bool whole) {
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  // Such a file's first row gives its size.
  bool skip = text.starts_with("%%MatrixMarket");
  std::vector<Line> lines;
  for (std::size_t number = 1; !text.empty() && lines.size() < sample_lines; ++number) {
    const auto line = take_line(text);
    if (line.find('\0') != std::string_view::npos) throw Error("this is not a table in UTF-8 or ASCII text");
    if ((whole || !text.empty()) && !holds_nothing(line) && !std::exchange(skip, false)) {
      lines.push_back({line, number});
    }
  }
  return lines;
}

/// Splits the lines at the separator that gives the most numbers, or failing that the most cells.
char split_best(std::vector<Line>& lines) {
  const auto split_all = [&](char separator) {
    CellSplitter split(separator);
    std::pair<std::ptrdiff_t, std::size_t> found;
    for (Line& line : lines) {
      const auto& cells = split(line.text);
      line.cells.assign(cells.begin(), cells.end());
      if (cells.size() > 1) found.first += line.numbers();
    }
    if (found.first == 0 && !lines.empty() && separator != ' ') found.second = lines.back().cells.size() - 1;
    return found;
  };
  const char best = std::ranges::max({';', '\t', ',', ' '}, {}, split_all);
  split_all(best);
  return best;
}

std::optional<std::size_t> column_named(const Line& line, const Field& field) {
  const auto headings = split(field.headings);
  for (std::size_t column = 0; column < line.cells.size(); ++column) {
    if (std::ranges::count(headings, lower_case(line.cells[column])) != 0) return column;
  }
  return std::nullopt;
}

bool names_all(const Line& line, std::span<const Field> fields) {
  return std::ranges::all_of(fields,
                             [&](const Field& field) { return column_named(line, field).has_value(); });
}

/// The first row where no known header says so. Lines above `row` that resemble it are bad rows, to be
/// reported rather than skipped as a title.
std::size_t first_row(const std::vector<Line>& lines, std::size_t row) {
  if (row == lines.size()) return std::min<std::size_t>(row, row > 0 && lines[0].numbers() > 0 ? 0 : 1);
  const auto fills_a_row = [&, width = lines[row].cells.size()](const Line& line) {
    return line.cells.size() == width && std::ranges::count(line.cells, "") == 0;
  };
  for (; row > 0; --row) {
    const Line& line = lines[row - 1];
    const bool has_numbers = line.numbers() > 0 && line.cells.size() == lines[row].cells.size();
    const bool follows_header = row > 1 && lines[row - 2].number + 1 == line.number && fills_a_row(line) &&
                                fills_a_row(lines[row - 2]);
    if (!line.starts_with_number() && !line.has_only_numbers() && !has_numbers && !follows_header) break;
  }
  return row;
}

/// Whether the line above the first row names its columns, and is not a title.
bool is_header(const Line& line, bool known, const Line& row, char separator) {
  // Between blanks, a name of two words would shift the columns.
  if (line.cells.size() > row.cells.size()) return known && separator != ' ';
  // R quotes its headings, and may have none for the rows' names, which must not pass for ids.
  return known || line.cells.size() == row.cells.size() ||
         (line.cells.size() > 1 && line.text.starts_with('"'));
}

/// By name if the header names all that is required, and else by position.
std::vector<std::size_t> columns_under(const Line& header, const TableForm& form) {
  const auto fields = form.fields;
  const auto required = fields.first(fields.size() - 1);
  const bool by_name = names_all(header, required);
  // pandas and R put an index first, without a name.
  const auto unnamed = static_cast<std::size_t>(std::ranges::find_if_not(header.cells, &std::string::empty) -
                                                header.cells.begin());
  std::vector<std::size_t> columns;
  for (const Field& field : required) {
    const auto named = column_named(header, field);
    columns.push_back(by_name ? *named : unnamed + columns.size());
    if (named && *named != columns.back()) {
      std::vector<std::string> names;
      for (const Field& each : required) names.emplace_back(each.name);
      throw Error(std::format("line {}: {} is column {}: put the columns in the order {}, or name them so",
                              header.number, shown(header.cells[*named]), *named + 1, join(names, ", ")));
    }
  }
  const std::size_t next = by_name && form.last_needs_name ? SIZE_MAX : std::ranges::max(columns) + 1;
  const std::size_t optional = column_named(header, fields.back()).value_or(next);
  if (std::ranges::count(columns, optional) != 0) {
    throw Error(std::format(
        "line {}: {} is column {}, which holds the {}", header.number, shown(header.cells[optional]),
        optional + 1,
        fields[static_cast<std::size_t>(std::ranges::find(columns, optional) - columns.begin())].name));
  }
  columns.push_back(optional);
  return columns;
}

/// Whether the column holds text, such as each edge's kind, rather than numbers.
bool holds_words(std::span<const Line> rows, std::size_t column) {
  return std::ranges::all_of(rows, [&](const Line& row) {
    return column < row.cells.size() && !is_gap(row.cells[column]) && !is_number(row.cells[column]) &&
           row.cells[column].find_first_of("#0123456789") == std::string::npos;
  });
}

/// Without a header, "1,2,0,5" may be four numbers, or three with a decimal comma.
void require_no_split_decimals(const Line& row, const TableForm& form) {
  if (row.cells.size() <= form.fields.size()) return;
  for (std::size_t column = form.ids; column < form.fields.size(); ++column) {
    if (!to_number<std::int64_t>(row.cells[column]) || !to_number<std::uint64_t>(row.cells[column + 1]))
      continue;
    throw Error(
        std::format("line {}: {} may be one number or two: name each column in a header, or separate the "
                    "columns with semicolons",
                    row.number, shown(row.cells[column] + ',' + row.cells[column + 1])));
  }
}

}  // namespace

TableLayout layout_of(std::string_view head, bool whole, const TableForm& form) {
  if (starts_as_gzip(head)) throw Error("it is gzipped: unpack it first");
  std::vector<Line> lines = sample_of(head, whole);
  TableLayout layout{.separator = split_best(lines), .start = head.size()};
  const auto required = form.fields.first(form.fields.size() - 1);
  const auto sure_row = std::ranges::find_if(lines, &Line::is_row);
  const auto known =
      std::find_if(lines.begin(), sure_row, [&](const Line& line) { return names_all(line, required); });
  const std::size_t first = known != sure_row
                                ? static_cast<std::size_t>(known - lines.begin()) + 1
                                : first_row(lines, static_cast<std::size_t>(sure_row - lines.begin()));
  if (first == lines.size()) {
    if (!whole) throw Error("no row of numbers is near the start of the file");
    return layout;
  }
  const Line& row = lines[first];
  layout.start = static_cast<std::size_t>(row.text.data() - head.data());
  layout.start_line = row.number;
  const bool has_header = first > 0 && is_header(lines[first - 1], known != sure_row, row, layout.separator);
  const Line& model = lines[has_header ? first - 1 : first];
  layout.width = model.cells.size();
  if (has_header) {
    layout.columns = columns_under(model, form);
  } else {
    if (layout.separator == ',') require_no_split_decimals(row, form);
    layout.columns.resize(form.fields.size());
    std::iota(layout.columns.begin(), layout.columns.end(), 0);
  }
  const std::size_t optional = layout.columns.back();
  const bool unused = optional >= layout.width || (!form.allows_gaps && model.cells[optional].empty()) ||
                      (has_header && !column_named(model, form.fields.back()) &&
                       holds_words(std::span(lines).subspan(first), optional));
  if (unused) layout.columns.pop_back();
  layout.width = std::max(layout.width, std::ranges::max(layout.columns) + 1);
  return layout;
}

}  // namespace blobscope::io
