#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "engine/core/in_order.hpp"
#include "engine/core/progress.hpp"
#include "engine/measure/neighbours.hpp"
#include "engine/pipeline/result.hpp"

namespace blobscope {

/// A row of labels, and the rows that hold its voxels' earlier neighbours.
struct LabelRow {
  std::int64_t y;
  std::int64_t z;
  std::int64_t length;
  /// Three rows of the slice before, the row before, and the row itself. Null outside the image.
  std::array<const std::uint32_t*, 5> rows;

  std::uint32_t operator[](std::int64_t x) const { return rows.back()[x]; }
};

/// Some rows of labels and the earlier rows around them, in host memory. Rows are counted across slices.
class RowWindow {
 public:
  RowWindow(const LabelVolume& labels, std::int64_t first, std::int64_t end);

  LabelRow row(std::int64_t index) const;

 private:
  struct Stretch {
    Stretch(const LabelVolume& labels, std::int64_t first_row, std::int64_t end_row);

    std::int64_t first;
    HostArray<std::uint32_t> fetched;
    const std::uint32_t* data = nullptr;
  };

  Shape shape_;
  Stretch own_;
  Stretch slice_before_;
};

/// Cuts the labels into pieces, and calls `visit(partial, row, begin, end)` for each run of one nonzero
/// label, on all threads. `take` gets each piece's Partial in the order of storage. The pieces depend only on
/// the shape, so sums come out the same with any number of threads.
template <class Partial, class Visit, class Take>
void scan_runs(const LabelVolume& labels, const Progress& progress, const Visit& visit, const Take& take) {
  const Shape shape = labels.shape();
  const std::int64_t rows = shape.y * shape.z;
  // A Partial may take many times its piece's memory, so those in hand must cover little of the labels.
  const std::int64_t piece_voxels = std::clamp<std::int64_t>(shape.voxels() / 128, 1 << 13, 1 << 18);
  const std::int64_t piece_rows = std::max<std::int64_t>(piece_voxels / shape.x, 1);
  const auto scan_piece = [&](std::int64_t piece) {
    const std::int64_t first = piece * piece_rows;
    const std::int64_t last = std::min(first + piece_rows, rows);
    progress.reach(first, rows);
    const RowWindow window(labels, first, last);
    Partial partial{};
    for (std::int64_t index = first; index < last; ++index) {
      const LabelRow row = window.row(index);
      for (std::int64_t begin = 0, end = 0; begin < shape.x; begin = end) {
        while (end < shape.x && row[end] == row[begin]) ++end;
        if (row[begin] != 0) visit(partial, row, begin, end);
      }
    }
    return partial;
  };
  make_in_order((rows + piece_rows - 1) / piece_rows, scan_piece, take);
}

/// A Sum for each of the table's rows, to which `visit(sum, row, begin, end)` has added each of its runs.
/// `Sum::add` takes the sum of later runs.
template <class Sum, class Visit>
std::vector<Sum> sum_by_label(const Result& result, const Progress& progress, const Visit& visit) {
  constexpr std::size_t slots = 2048;
  struct Partial {
    /// A label gets a further entry if another has taken its slot meanwhile.
    std::vector<std::pair<std::uint32_t, Sum>> sums{std::pair<std::uint32_t, Sum>{}};
    std::array<std::uint32_t, slots> newest{};
  };
  std::vector<Sum> totals(result.count());
  scan_runs<Partial>(
      *result.labels, progress,
      [&](Partial& partial, const LabelRow& row, std::int64_t begin, std::int64_t end) {
        std::uint32_t& entry = partial.newest[row[begin] % slots];
        if (partial.sums[entry].first != row[begin]) {
          entry = static_cast<std::uint32_t>(partial.sums.size());
          partial.sums.emplace_back(row[begin], Sum{});
        }
        visit(partial.sums[entry].second, row, begin, end);
      },
      [&](const Partial& partial) {
        for (const auto& [label, sum] : std::span(partial.sums).subspan(1)) totals[label - 1].add(sum);
      });
  return totals;
}

}  // namespace blobscope
