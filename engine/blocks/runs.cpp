// Highway compiles this file once for each instruction set.

#include "engine/blocks/runs.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/blocks/runs.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engine/label/cpu/spread_runs-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace blobscope::blocks::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using cpu::HWY_NAMESPACE::spread_runs;
using cpu::HWY_NAMESPACE::Tag;
constexpr std::size_t lanes = hn::MaxLanes(Tag());
constexpr std::size_t word_length = word_bits<Word>;
constexpr std::uintptr_t cache_line = 64;

/// Of a word's worth of labels, which have another before them.
HWY_INLINE Word changes_at(const std::uint32_t* labels) {
  const Tag tag;
  Word same = 0;
  for (std::size_t x = 0; x < word_length; x += lanes) {
    same |= hn::BitsFromMask(tag, hn::Eq(hn::LoadU(tag, labels + x), hn::LoadU(tag, labels + x - 1))) << x;
  }
  return ~same;
}

void pack(std::span<std::uint32_t> chunk, Word* starts) {
  std::uint32_t* run = chunk.data();
  for (std::size_t first = 0; first < chunk.size(); first += word_length) {
    // A run starts at every voxel of the words at both ends, which spares them a loop of their own.
    const auto length = static_cast<std::uint32_t>(std::min(word_length, chunk.size() - first));
    Word word = *starts++ =
        first > 0 && length == word_length ? changes_at(&chunk[first]) : first_bits<Word>(length);
    for (; word != 0; word &= word - 1) *run++ = chunk[first + lowest_bit(word)];
  }
}

std::size_t count(const Word* starts, std::size_t voxel) {
  std::size_t runs = 0;
  for (; voxel >= word_length; voxel -= word_length) runs += count_bits(*starts++);
  return voxel == 0 ? runs : runs + count_bits(*starts << (word_length - voxel));
}

template <bool streaming>
void unpack(const Word* starts, std::size_t voxel, const std::uint32_t* run,
            std::span<std::uint32_t> labels) {
  const Tag tag;
  std::uint32_t* out = labels.data();
  const std::size_t end = voxel++ + labels.size();
  *out++ = *run;
  const auto write_one = [&] {
    run += starts[voxel / word_length] >> voxel % word_length & 1;
    *out++ = *run;
  };
  for (; voxel < end && reinterpret_cast<std::uintptr_t>(out) % cache_line != 0; ++voxel) write_one();
  const std::size_t shift = voxel % word_length;
  for (; end - voxel >= word_length; voxel += word_length, out += word_length) {
    const Word* const at = starts + voxel / word_length;
    const Word word = shift == 0 ? at[0] : at[0] >> shift | at[1] << (word_length - shift);
    HWY_UNROLL(8)
    for (std::size_t x = 0; x < word_length; x += lanes) {
      const auto vector = spread_runs(word, run, static_cast<std::int64_t>(x));
      streaming ? hn::Stream(vector, tag, out + x) : hn::Store(vector, tag, out + x);
    }
    run += count_bits(word);
  }
  for (; voxel < end; ++voxel) write_one();
  if constexpr (streaming) hwy::FlushStream();
}

void unpack_either(const Word* starts, std::size_t first, const std::uint32_t* runs,
                   std::span<std::uint32_t> out, bool streaming) {
  streaming ? unpack<true>(starts, first, runs, out) : unpack<false>(starts, first, runs, out);
}

}  // namespace
}  // namespace blobscope::blocks::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace blobscope::blocks {

HWY_EXPORT(pack);
HWY_EXPORT(count);
HWY_EXPORT(unpack_either);

void pack_runs(std::span<std::uint32_t> chunk, Word* starts) { HWY_DYNAMIC_DISPATCH(pack)(chunk, starts); }

std::size_t count_runs(const Word* starts, std::size_t voxel) {
  return HWY_DYNAMIC_DISPATCH(count)(starts, voxel);
}

void unpack_runs(const Word* starts, std::size_t first, const std::uint32_t* runs,
                 std::span<std::uint32_t> out, bool streaming) {
  HWY_DYNAMIC_DISPATCH(unpack_either)(starts, first, runs, out, streaming);
}

}  // namespace blobscope::blocks
#endif
