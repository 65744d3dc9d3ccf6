#include "engine/measure/segmentation.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>

#include "engine/measure/reduce.hpp"

namespace blobscope {
namespace {

/// The first value for which `wanted` holds. Whole blocks are tested at once, so that the loop vectorises.
template <class T, class Wanted>
std::optional<T> find_value(std::span<const T> values, const Wanted& wanted) {
  constexpr std::size_t block_size = 4096;
  for (std::size_t first = 0; first < values.size(); first += block_size) {
    const auto block = values.subspan(first, std::min(block_size, values.size() - first));
    std::uint8_t found = 0;
    for (const T value : block) found |= wanted(value);
    if (found != 0) return *std::ranges::find_if(block, wanted);
  }
  return std::nullopt;
}

template <class T>
std::set<Value> first_three_values(std::span<const T> values) {
  std::set<Value> found;
  std::optional<T> next = find_value(values, [](T value) { return !std::isnan(value); });
  for (const T a = next.value_or(0); next;) {
    const T b = *next;
    found.insert(static_cast<Value>(b));
    if (found.size() == 3) break;
    next =
        find_value(values, [=](T value) -> bool { return (value != a) & (value != b) & !std::isnan(value); });
  }
  return found;
}

template <class T>
SegmentationClues count_repeats(std::span<const T> values, std::size_t width) {
  if constexpr (std::is_floating_point_v<T>) {
    if (find_value(values, [](T value) { return value > std::floor(value); }))
      return {.whole_numbers = false};
  }
  const auto add = [&](SegmentationClues& partial, std::size_t begin, std::size_t end) {
    for (std::size_t row_end = begin; begin < end; begin = row_end) {
      row_end = std::min({end, (begin / width + 1) * width, begin + 0xffff});
      // Narrow counters let the loop vectorise. A row's first voxel has no neighbour to repeat.
      std::uint16_t nonzero = 0;
      std::uint16_t repeated = 0;
      for (std::size_t i = begin + (begin % width == 0); i < row_end; ++i) {
        const bool foreground = (values[i] != 0) & !std::isnan(values[i]);
        nonzero += foreground;
        repeated += foreground & (values[i] == values[i - 1]);
      }
      partial.nonzero += nonzero;
      partial.repeated += repeated;
    }
  };
  return reduce_in_parallel(values.size(), SegmentationClues{}, add, std::mem_fn(&SegmentationClues::add));
}

SegmentationClues values_in(const Image& grey) {
  return {visit_voxel_type(grey.type(), [&]<class T>(T) { return first_three_values(grey.values<T>()); })};
}

SegmentationClues repeats_in(const Image& grey) {
  const auto width = static_cast<std::size_t>(grey.shape().x);
  return visit_voxel_type(grey.type(), [&]<class T>(T) { return count_repeats(grey.values<T>(), width); });
}

}  // namespace

void SegmentationClues::add(const SegmentationClues& part) {
  if (values.size() < 3) values.insert(part.values.begin(), part.values.end());
  whole_numbers = whole_numbers && part.whole_numbers;
  nonzero += part.nonzero;
  repeated += part.repeated;
}

std::optional<std::pair<Value, Value>> SegmentationClues::two_values() const {
  if (values.size() > 2) return std::nullopt;
  return values.empty() ? std::pair<Value, Value>() : std::pair(*values.begin(), *values.rbegin());
}

bool SegmentationClues::looks_like_label_map() const {
  return whole_numbers && nonzero > 0 && 10 * repeated >= 7 * nonzero;
}

std::optional<std::pair<Value, Value>> two_values_of(const Image& grey) {
  return values_in(grey).two_values();
}

bool looks_like_label_map(const Image& grey) { return repeats_in(grey).looks_like_label_map(); }

SegmentationClues clues_in(const Image& grey) {
  SegmentationClues clues = values_in(grey);
  clues.add(repeats_in(grey));
  return clues;
}

}  // namespace blobscope
