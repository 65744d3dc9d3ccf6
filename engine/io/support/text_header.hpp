#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "engine/io/support/text.hpp"

namespace blobscope::io {

/// Lines of keys and values. Keys match whatever their letter case and spaces.
class TextHeader {
 public:
  /// Adds nothing if the line lacks the separator.
  void add(std::string_view line, std::string_view separator);

  bool has(std::string_view key) const;
  std::string_view text(std::string_view key, std::string_view absent = {}) const;
  /// Throws Error if the key is missing.
  std::string_view required(std::string_view key) const;

  template <class Number>
  Number number(std::string_view key, Number absent) const {
    return has(key) ? number_in<Number>(text(key), key) : absent;
  }

  /// Throws Error unless there are at least `count`.
  template <class Number>
  std::vector<Number> numbers(std::string_view key, std::size_t count) const {
    auto found = numbers_in<Number>(required(key), key);
    if (found.size() < count) throw Error(std::format("the header's {} needs {} numbers", key, count));
    found.resize(count);
    return found;
  }

 private:
  std::map<std::string, std::string> values_;
};

/// Hands `take` each line from offset `first` of a file, until it returns false or the file ends. Returns the
/// offset after that line.
std::uint64_t read_header_lines(const std::filesystem::path& path,
                                const std::function<bool(std::string_view)>& take, std::uint64_t first = 0);

}  // namespace blobscope::io
