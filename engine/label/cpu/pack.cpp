// Highway compiles this file once for each instruction set. The compiler vectorises the shared rules.

#include <algorithm>
#include <array>
#include <vector>

#include "engine/label/cpu/slab.hpp"
#include "engine/label/steps/typed_rule.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/label/cpu/pack.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace blobscope::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr std::int64_t word_length = word_bits<Word>;

/// The word whose bit x is `test(x)`.
template <class Test>
HWY_INLINE Word pack_word(const Test& test) {
  HWY_ALIGN std::array<std::uint8_t, word_length> flags;
  for (int x = 0; x < word_length; ++x) flags[x] = test(x) ? 0xff : 0;
  const hn::CappedTag<std::uint8_t, word_length> tag;
  Word word = 0;
  for (std::size_t x = 0; x < word_length; x += hn::Lanes(tag)) {
    word |= hn::BitsFromMask(tag, hn::MaskFromVec(hn::Load(tag, &flags[x]))) << x;
  }
  return word;
}

template <class T>
const T* row_of(const ImageView& image, std::int64_t item, std::int64_t y, std::int64_t z) {
  return static_cast<const T*>(image.data) + item * image.strides.batch + z * image.strides.z +
         y * image.strides.y;
}

template <class T>
HWY_FLATTEN void pack_mask(const Packed& packed, const Slab& slab, const Range<T> range) {
  const ImageView image = packed.job.image;
  const auto [width, height, depth] = image.shape;
  // Where rows follow each other, a row's last word may read on into the next row.
  const bool contiguous =
      image.strides.x == 1 && image.strides.y == width && (depth == 1 || image.strides.z == width * height);
  Word* out = packed.voxels + packed.first_word(slab.image, slab.first_row);
  std::array<T, word_length> gathered{};
  std::int64_t row = slab.first_row;
  if (const std::int64_t rows_at_once = word_length / width; contiguous && rows_at_once > 1) {
    // Narrow rows are compared several at a time.
    const T* values = row_of<T>(image, slab.image, row % height, row / height);
    for (; (slab.end_row - row) * width >= word_length; row += rows_at_once, values += rows_at_once * width) {
      Word bits = pack_word([&](int i) { return range.contains(values[i]); });
      for (int i = 0; i < rows_at_once; ++i, bits >>= width) *out++ = bits & first_bits<Word>(width);
    }
  }
  for (std::int64_t y = row % height, z = row / height; row < slab.end_row; ++row) {
    const T* values = row_of<T>(image, slab.image, y, z);
    const std::int64_t readable = contiguous             ? (slab.end_row - row) * width
                                  : image.strides.x == 1 ? width
                                                         : 0;
    for (std::int64_t x = 0; x < width; x += word_length) {
      const T* source = values + x * image.strides.x;
      if (x + word_length > readable) {
        for (int i = 0; i < std::min(word_length, width - x); ++i) gathered[i] = source[i * image.strides.x];
        source = gathered.data();
      }
      *out++ = pack_word([&](int i) { return range.contains(source[i]); });
    }
    out[-1] &= first_bits<Word>((width - 1) % word_length + 1);
    if (++y == height) y = 0, ++z;
  }
}

/// Copies a row's channels to `out`, `pitch` apart.
template <class T>
HWY_NOINLINE void copy_channels(const ImageView& image, const T* row, T* out, std::int64_t pitch) {
  const std::int64_t width = image.shape.x;
  const auto copy = [&](auto step) {
    for (int c = 0; c < image.channels; ++c) {
      const T* HWY_RESTRICT from = row + c * image.strides.channel;
      T* HWY_RESTRICT to = out + c * pitch;
      for (std::int64_t x = 0; x < width; ++x) to[x] = from[x * step];
    }
  };
  // Steps that are known when it is compiled become vector shuffles.
  if (image.strides.x == 1) return copy(std::integral_constant<int, 1>{});
  if (image.strides.x == 3) return copy(std::integral_constant<int, 3>{});
  copy(image.strides.x);
}

template <class PairRule>
HWY_INLINE auto voxel_at(const typename PairRule::Sample* values, std::int64_t pitch) {
  typename PairRule::Voxel voxel;
  for (int c = 0; c < PairRule::channels; ++c) voxel[c] = values[c * pitch];
  return voxel;
}

/// A row's values, a channel after another and with room on both sides, so that any word of them can be
/// compared without a look at strides or edges.
template <class T>
struct RowCopy {
  std::int64_t number = -1;
  /// The row's first value: in `memory`, or in the image if it lies there just so.
  const T* values = nullptr;
  std::vector<T> memory;
  std::vector<RowWord<Word>> foreground;
};

/// Copies of the rows in use. A row is copied once for each slice that needs it.
template <class PairRule, class T = typename PairRule::Sample>
class RowCache {
 public:
  RowCache(const Packed& packed, std::int64_t item, const PairRule& rule)
      : pitch((packed.row_words + 1) * word_length), image_(packed.job.image), item_(item), rule_(rule) {}

  /// Null outside the image.
  HWY_NOINLINE const RowCopy<T>* row(std::int64_t y, std::int64_t z) {
    if (y < 0 || y >= image_.shape.y || z < 0) return nullptr;
    RowCopy<T>& copy = copies_[static_cast<std::size_t>(y % 3 + z % 2 * 3)];
    const std::int64_t number = z * image_.shape.y + y;
    if (std::exchange(copy.number, number) == number) return &copy;
    const T* values = copy.values = row_of<T>(image_, item_, y, z);
    // The rows above and below give it room.
    const Strides& strides = image_.strides;
    if (PairRule::channels > 1 || strides.x != 1 || strides.y != image_.shape.x || y == 0 ||
        (image_.shape.y - y) * strides.y < pitch) {
      copy.memory.resize(static_cast<std::size_t>(PairRule::channels * pitch));
      copy_channels(image_, values, copy.memory.data() + word_length, pitch);
      values = copy.values = copy.memory.data() + word_length;
    }
    copy.foreground.clear();
    const PairRule rule = rule_;
    Word carry = 0;
    for (std::int64_t rest = image_.shape.x; rest > 0; rest -= word_length, values += word_length) {
      const Word bits = first_bits<Word>(static_cast<std::uint32_t>(rest)) & pack_word([&](int x) {
                          return rule.foreground(voxel_at<PairRule>(values + x, pitch));
                        });
      copy.foreground.push_back({bits, bits << 1 | std::exchange(carry, carry_of(bits))});
    }
    return &copy;
  }

  const std::int64_t pitch;

 private:
  const ImageView& image_;
  std::int64_t item_;
  const PairRule& rule_;
  std::array<RowCopy<T>, 6> copies_;
};

template <class PairRule, class T>
HWY_NOINLINE HWY_FLATTEN Word joined_voxels(const PairRule& given, const T* own, const T* other,
                                            std::int64_t pitch) {
  const PairRule rule = given;
  return pack_word([&](int x) {
    return rule.joins(voxel_at<PairRule>(own + x, pitch), voxel_at<PairRule>(other + x, pitch));
  });
}

template <class PairRule>
HWY_NOINLINE HWY_FLATTEN void pack_pairs(const Packed& packed, const Slab& slab, const PairRule rule) {
  using Copy = RowCopy<typename PairRule::Sample>;
  const std::int64_t height = packed.job.image.shape.y;
  const Connectivity connectivity = packed.job.connectivity;
  const Planes<Word> planes = packed.planes;
  RowCache<PairRule> cache(packed, slab.image, rule);
  std::size_t index = packed.first_word(slab.image, slab.first_row);
  for (std::int64_t number = slab.first_row; number < slab.end_row; ++number) {
    const auto fetch = [&](Row row) {
      return cache.row(number % height + dy_of(row), number / height + dz_of(row));
    };
    std::array<const Copy*, 6> rows{};
    const Copy* own = rows[static_cast<int>(Row::own)] = fetch(Row::own);
    for (int row = 0; row < linked_rows(connectivity); ++row) rows[row] = fetch(static_cast<Row>(row));
    for (std::int64_t column = 0; column < packed.row_words; ++column, ++index) {
      const auto foreground = [&](Row row) {
        const Copy* copy = rows[static_cast<int>(row)];
        return copy != nullptr ? copy->foreground[column] : RowWord<Word>{};
      };
      const auto compare = [&](Row row, int dx, Word candidates) -> Word {
        if (candidates == 0) return 0;
        const std::int64_t x = column * word_length;
        return candidates & joined_voxels(rule, &own->values[x - (dx > 0)],
                                          &rows[static_cast<int>(row)]->values[x - (dx < 0)], cache.pitch);
      };
      write_links<PairRule::transitive>(planes, index, connectivity, foreground, compare);
    }
  }
}

void bridge(const Packed& packed, const Slab& slab) {
  const std::int64_t row_words = packed.row_words;
  const std::int64_t height = packed.job.image.shape.y;
  // Each slice in turn. The rows at its ends, and at the slab's, are left as they are.
  for (std::int64_t first = slab.first_row; first < slab.end_row; first += height) {
    const std::int64_t words = (std::min(first + height, slab.end_row) - first) * row_words;
    const Word* HWY_RESTRICT in = packed.voxels + packed.first_word(slab.image, first);
    Word* HWY_RESTRICT out = packed.planes.foreground + packed.first_word(slab.image, first);
    const std::int64_t behind = first > slab.first_row ? height * row_words : row_words;
    std::copy_n(in, row_words, out);
    for (std::int64_t i = row_words; i < words - row_words; ++i) {
      out[i] = in[i] | (in[i] << 1 & in[i] >> 1 & (in[i - row_words] | in[i + row_words] | in[i - behind]));
    }
    std::copy_n(in + words - row_words, row_words, out + words - row_words);
  }
}

void pack(const Packed& packed, const Slab& slab) {
  const LabelJob& job = packed.job;
  if (packed.paired) {
    visit_pair_rule(job.rule, job.image, [&](const auto& rule) { pack_pairs(packed, slab, rule); });
  } else {
    visit_range(job.rule, job.image.type, [&](const auto& range) { pack_mask(packed, slab, range); });
  }
}

}  // namespace
}  // namespace blobscope::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace blobscope::cpu {

HWY_EXPORT(pack);
HWY_EXPORT(bridge);

void pack_slab(const Packed& packed, const Slab& slab) { HWY_DYNAMIC_DISPATCH(pack)(packed, slab); }

void bridge_gaps(const Packed& packed, const Slab& slab) { HWY_DYNAMIC_DISPATCH(bridge)(packed, slab); }

}  // namespace blobscope::cpu
#endif
