// Highway includes this file once for each instruction set, so its guard alternates.
#if defined(BLOBSCOPE_SPREAD_RUNS) == defined(HWY_TARGET_TOGGLE)
#ifdef BLOBSCOPE_SPREAD_RUNS
#undef BLOBSCOPE_SPREAD_RUNS
#else
#define BLOBSCOPE_SPREAD_RUNS
#endif

#include <hwy/highway.h>

#include <array>

#include "engine/label/steps/bits.hpp"

HWY_BEFORE_NAMESPACE();
namespace blobscope::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<std::uint32_t, 8>;
inline constexpr std::int64_t lanes = hn::MaxLanes(Tag());
inline constexpr std::uint64_t lane_bits = (1U << lanes) - 1;

/// For each pattern of run starts in a vector: each lane's run, counted from that of lane 0.
HWY_ALIGN inline constexpr auto run_of_lane = [] {
  std::array<std::array<std::int32_t, lanes>, lane_bits + 1> table{};
  for (std::uint64_t starts = 0; starts <= lane_bits; ++starts) {
    for (int lane = 1; lane < lanes; ++lane) {
      table[starts][lane] = table[starts][lane - 1] + static_cast<std::int32_t>(starts >> lane & 1);
    }
  }
  return table;
}();

/// The labels of the last runs that start at or before each voxel from bit x of a word. `labels` points at
/// that of the run before the word's own.
HWY_INLINE hn::Vec<Tag> spread_runs(std::uint64_t starts, const std::uint32_t* labels, std::int64_t x) {
  const Tag tag;
  const std::uint32_t* first = labels + count_bits(starts << (63 - x));
  const auto runs = hn::Load(hn::RebindToSigned<Tag>(), run_of_lane[starts >> x & lane_bits].data());
  return hn::TableLookupLanes(hn::LoadU(tag, first), hn::IndicesFromVec(tag, runs));
}

}  // namespace blobscope::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
