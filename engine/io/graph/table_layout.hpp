#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace blobscope::io {

struct Field {
  std::string_view name;
  /// What a header may call it, in lower case, with spaces between.
  std::string_view headings;
};

/// What a table must hold: ids, then values. The last field is optional.
struct TableForm {
  std::span<const Field> fields{};
  std::size_t ids = 0;
  /// Values may be missing, NaN or infinite.
  bool allows_gaps = false;
  /// Under a header that names the other fields, the last is there only if it is named too.
  bool last_needs_name = false;
};

/// How a file holds such a table.
struct TableLayout {
  char separator = ',';
  /// Where the rows begin: the offset, and the line's number from 1.
  std::size_t start = 0;
  std::size_t start_line = 1;
  /// The column of each field that is there.
  std::vector<std::size_t> columns{};
  /// The cells of a row.
  std::size_t width = 0;
};

/// Finds the layout from a file's first lines, or from all of it if `whole`. Throws Error if it is in doubt.
TableLayout layout_of(std::string_view head, bool whole, const TableForm& form);

}  // namespace blobscope::io
