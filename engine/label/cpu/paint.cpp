// Highway compiles this file once for each instruction set.

#include <algorithm>
#include <array>

#include "engine/label/cpu/slab.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/label/cpu/paint.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engine/label/cpu/spread_runs-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace blobscope::cpu::HWY_NAMESPACE {
namespace {

constexpr std::int64_t word_length = word_bits<Word>;

/// Output that is larger than this bypasses the cache, which saves reading each line before it is written.
constexpr std::int64_t streaming_bytes = std::int64_t{8} << 20;

/// As `spread_runs`, with 0 for the background.
HWY_INLINE hn::Vec<Tag> paint_lanes(Word bits, Word starts, const std::uint32_t* labels, std::int64_t x) {
  const std::array<std::uint8_t, 8> foreground{static_cast<std::uint8_t>(bits >> x & lane_bits)};
  return hn::IfThenElseZero(hn::LoadMaskBits(Tag(), foreground.data()), spread_runs(starts, labels, x));
}

template <bool paired, bool streaming>
HWY_FLATTEN void paint_rows(const Packed& packed, const Slab& slab, std::uint32_t* out) {
  const Tag tag;
  const Planes<Word> planes = packed.planes;
  const std::int64_t width = packed.job.image.shape.x;
  const std::uint32_t* const end = out + (slab.end_row - slab.first_row) * width;
  const auto store = [&](hn::Vec<Tag> vector, std::uint32_t* to) {
    streaming ? hn::Stream(vector, tag, to) : hn::StoreU(vector, tag, to);
  };
  const std::uint32_t* const run_labels = slab.runs.data();
  const std::uint32_t* const runs_before = packed.runs_before;
  const Word* const voxels = packed.voxels;
  std::size_t index = packed.first_word(slab.image, slab.first_row);
  // Rows that fit in a vector are too short to pay for the loops below.
  for (; width <= lanes && end - out >= lanes; ++index, out += width) {
    const RowWord<Word> word = planes.word<paired>(index, true);
    store(paint_lanes(voxels[index], word.starts(), run_labels + runs_before[index], 0), out);
  }
  while (out < end) {
    for (std::int64_t rest = width; rest > 0; rest -= word_length, ++index) {
      const Word bits = voxels[index];
      const Word starts = planes.word<paired>(index, rest == width).starts();
      const std::uint32_t* const labels = run_labels + runs_before[index];
      if (rest < word_length) {
        // What spills over is painted again with the next row, if the slab has one.
        for (std::int64_t x = 0; x < rest; x += lanes) {
          const auto vector = paint_lanes(bits, starts, labels, x);
          end - out >= x + lanes ? store(vector, out + x) : hn::StoreN(vector, tag, out + x, rest - x);
        }
      } else if (bits == 0) {
        for (std::int64_t x = 0; x < word_length; x += lanes) store(hn::Zero(tag), out + x);
      } else {
        HWY_UNROLL(8)
        for (std::int64_t x = 0; x < word_length; x += lanes) {
          store(paint_lanes(bits, starts, labels, x), out + x);
        }
      }
      out += std::min(rest, word_length);
    }
  }
  if constexpr (streaming) hwy::FlushStream();
}

void paint(const Packed& packed, Slab& slab, const std::uint32_t* node_labels) {
  for (std::uint32_t& run : std::span(slab.runs.data() + 1, slab.run_count)) run = node_labels[run];

  const ImageView& image = packed.job.image;
  std::uint32_t* out = packed.job.labels + slab.image * image.shape.voxels() + slab.first_row * image.shape.x;
  const bool streaming = image.shape.voxels() * image.batch * 4 > streaming_bytes &&
                         image.shape.x % lanes == 0 && hn::IsAligned(Tag(), out);
  if (packed.paired) {
    streaming ? paint_rows<true, true>(packed, slab, out) : paint_rows<true, false>(packed, slab, out);
  } else {
    streaming ? paint_rows<false, true>(packed, slab, out) : paint_rows<false, false>(packed, slab, out);
  }
}

}  // namespace
}  // namespace blobscope::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace blobscope::cpu {

HWY_EXPORT(paint);

void paint_slab(const Packed& packed, Slab& slab, const std::uint32_t* node_labels) {
  HWY_DYNAMIC_DISPATCH(paint)(packed, slab, node_labels);
}

}  // namespace blobscope::cpu
#endif
