#include "ui/model/colours.hpp"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <functional>
#include <utility>

#include "engine/measure/labels_at.hpp"

namespace blobscope::ui {
namespace {

template <class Field>
std::vector<std::uint64_t> column_of(const Result& result, Field field) {
  std::vector<std::uint64_t> column(result.count());
  std::ranges::transform(*result.table, column.begin(), field);
  return column;
}

Swatch scattered(std::uint64_t number) {
  number *= 0x9E3779B97F4A7C15;
  return static_cast<Swatch>((number ^ number >> 32) * 0x9E3779B97F4A7C15 >> 56);
}

using Swatches = std::bitset<swatch_count>;

/// For each swatch, those that are `similar` to it.
template <class Similar>
std::vector<Swatches> clashes_in(Palette palette, Similar similar) {
  std::array<std::uint32_t, swatch_count> rgb{};
  for (int swatch = 0; swatch < swatch_count; ++swatch)
    rgb[swatch] = rgb_of(static_cast<Swatch>(swatch), palette);
  std::vector<Swatches> clashes(swatch_count);
  for (int one = 0; one < swatch_count; ++one) {
    for (int other = 0; other < swatch_count; ++other) clashes[one][other] = similar(rgb[one], rgb[other]);
  }
  return clashes;
}

}  // namespace

Kin kin_of(const Result* earlier, const Result& later) try {
  if (!earlier)
    return {std::vector<std::uint32_t>(later.count()), {}, {}, column_of(later, &Component::voxels)};
  return {labels_at(*earlier->labels, column_of(later, &Component::first_voxel)),
          labels_at(*later.labels, column_of(*earlier, &Component::first_voxel)),
          column_of(*earlier, &Component::voxels), column_of(later, &Component::voxels)};
} catch (const DeviceError&) {
  // The CPU has taken over from a GPU that is lost, and the colours start afresh.
  return kin_of(nullptr, later);
}

Colours inherit_colours(const Kin& kin, const Colours& earlier) {
  const auto keep_larger = [](std::uint32_t& best, std::uint32_t label,
                              const std::vector<std::uint64_t>& sizes) {
    if (best == 0 || sizes[label - 1] > sizes[best - 1]) best = label;
  };
  std::vector<std::uint32_t> parents = kin.earlier_of_later;
  for (std::uint32_t row = 0; row < kin.later_of_earlier.size(); ++row) {
    if (const std::uint32_t later = kin.later_of_earlier[row])
      keep_larger(parents[later - 1], row + 1, kin.earlier_sizes);
  }
  std::vector<std::uint32_t> heirs(kin.earlier_sizes.size() + 1);
  for (std::uint32_t row = 0; row < parents.size(); ++row)
    keep_larger(heirs[parents[row]], row + 1, kin.later_sizes);

  Colours colours{std::vector<Swatch>(parents.size() + 1), earlier.next_swatch};
  std::vector<std::uint32_t> newcomers;
  for (std::uint32_t row = 0; row < parents.size(); ++row) {
    const bool inherits = parents[row] != 0 && heirs[parents[row]] == row + 1;
    colours.swatches[row + 1] = inherits ? earlier.swatches[parents[row]] : scattered(row);
    if (!inherits) newcomers.push_back(row);
  }
  // The largest take the swatches in turn, which are the farthest apart.
  const auto end = newcomers.begin() + std::min<std::ptrdiff_t>(std::ssize(newcomers), swatch_count / 4);
  std::ranges::partial_sort(newcomers, end, {},
                            [&](std::uint32_t row) { return std::pair(~kin.later_sizes[row], row); });
  std::for_each(newcomers.begin(), end,
                [&](std::uint32_t row) { colours.swatches[row + 1] = colours.next_swatch++; });
  return colours;
}

void set_apart(Colours& colours, const ComponentTable& table, const std::vector<Contact>& contacts,
               Palette palette) {
  std::vector<Swatch>& swatches = colours.swatches;
  const auto rank = [&](std::uint32_t label) { return std::pair(~table[label - 1].voxels, label); };
  // Each component yields to its larger neighbours, whose colours are settled by its turn.
  std::vector<Contact> yields = contacts;
  for (auto& [smaller, larger] : yields) {
    if (rank(smaller) < rank(larger)) std::swap(smaller, larger);
  }
  tbb::parallel_sort(yields,
                     [&](const Contact& a, const Contact& b) { return rank(a.first) < rank(b.first); });

  const auto alike = clashes_in(palette, look_alike);
  const auto equal = clashes_in(palette, std::equal_to{});
  for (auto next = yields.begin(); next != yields.end();) {
    const std::uint32_t label = next->first;
    Swatches too_close;
    Swatches in_use;
    for (; next != yields.end() && next->first == label; ++next) {
      too_close |= alike[swatches[next->second]];
      in_use |= equal[swatches[next->second]];
    }
    const Swatches& barred = too_close.all() ? in_use : too_close;
    while (!barred.all() && barred[swatches[label]]) ++swatches[label];
  }
}

}  // namespace blobscope::ui
