#pragma once

#include <charconv>
#include <format>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/error.hpp"

namespace blobscope::io {

// None of these depends on the locale.

inline bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
std::string lower_case(std::string_view text);
/// Without the white space and the NUL padding at its ends.
std::string_view trim(std::string_view text);
/// The trimmed pieces between any of the separators, without the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators = " \t");
std::string join(const std::vector<std::string>& pieces, std::string_view separator);
/// Escapes control characters and broken UTF-8, so that a file's text cannot drive a terminal.
std::string printable(std::string_view text);
/// Compares runs of digits by their value, and letters without regard to case.
bool natural_less(std::string_view left, std::string_view right);

template <class Number>
std::optional<Number> to_number(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

/// Throws an Error that names `field` if the text is not a number.
template <class Number>
Number number_in(std::string_view text, std::string_view field) {
  if (const auto number = to_number<Number>(text)) return *number;
  throw Error(std::format("'{}' is not a valid number for {}", printable(text.substr(0, 40)), field));
}

template <class Number>
std::vector<Number> numbers_in(std::string_view text, std::string_view field,
                               std::string_view separators = " \t") {
  std::vector<Number> numbers;
  for (const auto piece : split(text, separators)) numbers.push_back(number_in<Number>(piece, field));
  return numbers;
}

}  // namespace blobscope::io
