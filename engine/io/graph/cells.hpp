#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace blobscope::io {

// The lines, cells and numbers of a table that is saved as text.

/// Removes the first line from `text`, and returns it without its end: LF, CR LF or CR.
std::string_view take_line(std::string_view& text);

/// Whether the line is a comment, or has only blanks and separators.
bool holds_nothing(std::string_view line);

/// Splits lines at a separator. A space stands for any run of spaces and tabs.
class CellSplitter {
 public:
  explicit CellSplitter(char separator) : separator_(separator) {}

  /// Trimmed, and without their quotes. They last as long as the line, and until the next call.
  const std::vector<std::string_view>& operator()(std::string_view line);

 private:
  char separator_;
  std::vector<std::string> unquoted_;
  std::vector<std::string_view> cells_;
};

/// A number with a decimal point or a decimal comma.
std::optional<double> decimal_in(std::string_view cell);

/// Whether the number's one comma or point could stand between thousands, as in "1,250".
bool could_be_thousands(std::string_view cell);

/// Whether the cell is empty, or says that it has no value.
bool is_gap(std::string_view cell);

struct Id {
  /// Two's complement, if negative.
  std::uint64_t bits = 0;
  bool negative = false;
};

/// Throws an Error that names `field` unless the cell is, beyond doubt, a whole number of 64 bits.
Id id_in(std::string_view cell, std::string_view field);

/// The cell's start, in quotes, for a message.
std::string shown(std::string_view cell);

}  // namespace blobscope::io
