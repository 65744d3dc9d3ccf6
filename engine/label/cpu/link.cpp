// Highway compiles this file once for each instruction set, for the sake of their bit instructions.

#include <algorithm>
#include <array>
#include <numeric>

#include "engine/label/cpu/forests.hpp"
#include "engine/label/cpu/slab.hpp"
#include "engine/label/steps/links.hpp"
#include "engine/label/steps/union_find.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/label/cpu/link.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace blobscope::cpu::HWY_NAMESPACE {
namespace {

/// Calls `function(row, links, own_before, other_before)` for the links of the rows [first, end) of an image.
/// Rows before `first_visible` are out of reach. The last two arguments count the runs before each word.
template <Connectivity connectivity, bool paired, class Function>
HWY_INLINE void scan_rows(const Packed& packed, std::int64_t image, std::int64_t first, std::int64_t end,
                          std::int64_t first_visible, const Function& function) {
  const Planes<Word> planes = packed.planes;
  const std::uint32_t* runs_before = packed.runs_before;
  const std::int64_t height = packed.job.image.shape.y;
  const std::int64_t row_words = packed.row_words;
  std::size_t index = packed.first_word(image, first);
  std::int64_t y = first % height;
  for (std::int64_t number = first; number < end; ++number, y = y + 1 == height ? 0 : y + 1) {
    const auto step = [&](Row row) { return dy_of(row) + dz_of(row) * height; };
    const auto visible = [&](Row row) {
      return y + dy_of(row) >= 0 && y + dy_of(row) < height && number + step(row) >= first_visible;
    };
    // Either the row shares the runs of the one above, or that one has none.
    const bool linked_above = number > first && y > 0 && runs_before[index] == runs_before[index - row_words];
    if (linked_above && linked_rows(connectivity) == 1) {
      index += row_words;
      continue;
    }
    for (std::int64_t column = 0; column < row_words; ++column, ++index) {
      const bool cut = column == 0;
      const RowWord<Word> own = planes.word<paired>(index, cut);
      // A pair rule's link may come from the last voxel of the word before.
      if (!paired && (own.bits | own.before) == 0) continue;
      const auto plane = [&](int link) { return planes.link(link, index); };
      const auto rows = [&](Row row) {
        return visible(row) ? planes.word<paired>(index + step(row) * row_words, cut) : RowWord<Word>{};
      };
      for_each_linked_row<connectivity>([&](auto row) {
        if (!visible(row) || (row() == Row::above && linked_above)) return;
        for_each_links<connectivity, paired, row()>(plane, cut, own, rows, [&](const Links<Word>& links) {
          function(row, links, runs_before[index], runs_before[index + step(row) * row_words]);
        });
      });
    }
  }
}

/// `scan_rows` for a slab of a narrow mask. Its rows are set side by side, with a gap between them.
template <Connectivity connectivity, class Function>
HWY_INLINE void scan_narrow_rows(const Packed& packed, const Slab& slab, const Function& function) {
  const Word* const rows = packed.planes.foreground;
  const auto pitch = static_cast<std::size_t>(packed.job.image.shape.x + 1);
  const std::size_t end = packed.first_word(slab.image, slab.end_row);
  for (std::size_t first = packed.first_word(slab.image, slab.first_row) + 1; first < end;) {
    const std::size_t count = std::min(word_bits<Word> / pitch, end - first);
    Word own = 0;
    for (std::size_t row = 0; row < count; ++row) own |= rows[first + row] << row * pitch;
    const Word above = own << pitch | rows[first - 1];
    const auto links = mask_links<connectivity, Row::above>(
        RowWord<Word>{own, own << 1}, [&](Row) { return RowWord<Word>{above, above << 1}; });
    function(RowConstant<Row::above>{}, links, packed.runs_before[first], packed.runs_before[first - 1]);
    first += count;
  }
}

template <bool paired>
std::uint32_t count_runs(const Packed& packed, const Slab& slab) {
  const Planes<Word> planes = packed.planes;
  const std::int64_t row_words = packed.row_words;
  const std::int64_t height = packed.job.image.shape.y;
  std::uint32_t* runs_before = packed.runs_before;
  std::size_t index = packed.first_word(slab.image, slab.first_row);
  std::uint32_t runs = 0;
  const bool share = !packed.narrow();
  // Rows count from the slab's first, or from each slice's.
  for (std::int64_t rest = slab.end_row - slab.first_row, y = 0; rest > 0;
       --rest, y = y + 1 == height ? 0 : y + 1) {
    if (share && y > 0 && packed.repeats_above(planes.foreground + index)) {
      for (const std::size_t end = index + row_words; index < end; ++index)
        runs_before[index] = runs_before[index - row_words];
      continue;
    }
    for (std::int64_t column = 0; column < row_words; ++column, ++index) {
      runs_before[index] = runs;
      runs += count_bits(planes.word<paired>(index, column == 0).starts());
    }
  }
  return runs;
}

/// The first link of each run that starts in the word.
HWY_INLINE Word first_links(const Links<Word>& links) {
  // Subtracting a run's start borrows up to its first link, or else up to a stop just before the next run.
  const Word stops = links.bits | links.own_starts >> 1 | Word{1} << (word_bits<Word> - 1);
  return links.bits & ~(stops - links.own_starts);
}

template <Connectivity connectivity, bool paired>
HWY_NOINLINE HWY_FLATTEN void label_runs(const Packed& packed, Slab& slab) {
  slab.run_count = count_runs<paired>(packed, slab);
  slab.runs.reset(slab.run_count + run_padding);
  std::uint32_t* parents = slab.runs.data();
  std::iota(slab.runs.begin(), slab.runs.end(), 0U);
  const SerialForest forest{parents};
  const auto link = [&](auto row, Links<Word> links, std::uint32_t own_before, std::uint32_t other_before) {
    if constexpr (!paired && row() == Row::above) {
      // Nothing has touched these runs yet, so their first links need no search.
      const Links<Word> first{first_links(links), links.own_starts, links.other_starts};
      first.for_each(
          [&](unsigned own, unsigned other) { parents[own_before + own] = parents[other_before + other]; });
      links.bits &= ~first.bits;
    }
    links.for_each(
        [&](unsigned own, unsigned other) { unite(forest, own_before + own, other_before + other); });
  };
  if (packed.narrow()) {
    scan_narrow_rows<connectivity>(packed, slab, link);
  } else {
    scan_rows<connectivity, paired>(packed, slab.image, slab.first_row, slab.end_row, slab.first_row, link);
  }
  slab.node_count = number_roots(parents, 1, slab.run_count, 0);
}

template <Connectivity connectivity, bool paired>
HWY_NOINLINE HWY_FLATTEN void merge_nodes(const Packed& packed, const Slab& earlier, const Slab& slab,
                                          const AtomicForest forest) {
  constexpr bool volume = dimensions_of(connectivity) == 3;
  const std::int64_t face_rows = volume ? packed.job.image.shape.y : 1;
  scan_rows<connectivity, paired>(
      packed, slab.image, slab.first_row, slab.first_row + face_rows, 0,
      [&](Row row, const Links<Word>& links, std::uint32_t own_before, std::uint32_t other_before) {
        if (volume && row == Row::above) return;
        links.for_each([&](unsigned own, unsigned other) {
          unite(forest, slab.first_node + slab.runs[own_before + own],
                earlier.first_node + earlier.runs[other_before + other]);
        });
      });
}

void label(const Packed& packed, Slab& slab) {
  visit_neighbourhood(packed.job.connectivity, packed.paired, [&]<Connectivity connectivity, bool paired> {
    label_runs<connectivity, paired>(packed, slab);
  });
}

void merge(const Packed& packed, const Slab& earlier, const Slab& slab, std::uint32_t* node_parents) {
  visit_neighbourhood(packed.job.connectivity, packed.paired, [&]<Connectivity connectivity, bool paired> {
    merge_nodes<connectivity, paired>(packed, earlier, slab, {node_parents});
  });
}

}  // namespace
}  // namespace blobscope::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace blobscope::cpu {

HWY_EXPORT(label);
HWY_EXPORT(merge);

void label_slab(const Packed& packed, Slab& slab) { HWY_DYNAMIC_DISPATCH(label)(packed, slab); }

void merge_seam(const Packed& packed, const Slab& earlier, const Slab& slab, std::uint32_t* node_parents) {
  HWY_DYNAMIC_DISPATCH(merge)(packed, earlier, slab, node_parents);
}

}  // namespace blobscope::cpu
#endif
