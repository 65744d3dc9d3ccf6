#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

namespace blobscope::ui {

/// Qt's views count their height in pixels in an int.
inline constexpr std::size_t most_table_rows = 50'000'000;

/// Sorts a table's rows no further than they are looked at, since a drag shows only the first few.
class RowOrder {
 public:
  /// Rising by key, with NaN last. Ties keep their order.
  void reset(std::size_t count, const std::function<double(std::size_t)>& key_of);

  std::size_t index_at(std::size_t position) const;
  std::size_t position_of(std::size_t index) const;

 private:
  struct Entry {
    double key;
    std::uint32_t index;

    bool operator<(const Entry& other) const {
      return key < other.key || (key == other.key && index < other.index);
    }
  };

  mutable std::vector<Entry> entries_;
  mutable std::size_t sorted_ = 0;
};

}  // namespace blobscope::ui
