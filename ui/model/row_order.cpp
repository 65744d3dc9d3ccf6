#include "ui/model/row_order.hpp"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace blobscope::ui {

void RowOrder::reset(std::size_t count, const std::function<double(std::size_t)>& key_of) {
  entries_.resize(count);
  for (std::uint32_t index = 0; index < count; ++index) {
    const double key = key_of(index);
    entries_[index] = {std::isnan(key) ? std::numeric_limits<double>::infinity() : key, index};
  }
  sorted_ = 0;
}

std::size_t RowOrder::index_at(std::size_t position) const {
  constexpr std::size_t first_page = 128;
  if (position >= sorted_ && position < first_page) {
    sorted_ = std::min(first_page, entries_.size());
    std::partial_sort(entries_.begin(), entries_.begin() + static_cast<std::ptrdiff_t>(sorted_),
                      entries_.end());
  } else if (position >= sorted_) {
    tbb::parallel_sort(entries_.begin(), entries_.end(), std::less<>{});
    sorted_ = entries_.size();
  }
  return entries_[position].index;
}

std::size_t RowOrder::position_of(std::size_t index) const {
  const Entry wanted = *std::ranges::find(entries_, index, &Entry::index);
  return static_cast<std::size_t>(
      std::ranges::count_if(entries_, [&](const Entry& entry) { return entry < wanted; }));
}

}  // namespace blobscope::ui
