#include "engine/label/cpu/slab.hpp"

namespace blobscope::cpu {
namespace {

template <bool paired>
void measure_rows(const Packed& packed, const Slab& slab, Component* const* node_rows) {
  const Planes<Word> linked = packed.planes;
  const Planes<Word> planes{packed.voxels, linked.joined};
  const auto width = static_cast<std::uint32_t>(packed.job.image.shape.x);
  const std::int64_t height = packed.job.image.shape.y;
  auto y = static_cast<std::uint32_t>(slab.first_row % height);
  auto z = static_cast<std::uint32_t>(slab.first_row / height);
  const auto row_words = static_cast<std::size_t>(packed.row_words);
  for (std::int64_t row = slab.first_row, end_row = slab.end_row; row < end_row;) {
    std::size_t index = packed.first_word(slab.image, row);
    std::uint32_t rows = 1;
    while (row + rows < end_row && y + rows < height &&
           packed.repeats_above(packed.voxels + index + rows * row_words))
      ++rows;
    const std::uint32_t* node = slab.runs.data() + packed.runs_before[index];
    const auto row_start = static_cast<std::uint64_t>(row) * width;
    for (std::uint32_t left = 0; left < width; left += word_bits<Word>, ++index) {
      // A run that spans words is added a piece at a time.
      const RowWord<Word> word = planes.word<paired>(index, left == 0);
      const Word new_runs = linked.word<paired>(index, left == 0).starts();
      Word starts = word.starts() | (word.bits & 1);
      for (Word ends = word.ends(); ends != 0; ends &= ends - 1, starts &= starts - 1) {
        const std::uint32_t x = left + lowest_bit(starts);
        node += new_runs >> lowest_bit(starts) & 1;
        node_rows[*node]->add(Component::run(x, y, z, left + lowest_bit(ends) - x + 1, row_start + x, rows));
      }
    }
    row += rows;
    y += rows;
    if (y == height) y = 0, ++z;
  }
}

}  // namespace

void measure_slab(const Packed& packed, const Slab& slab, std::span<Component* const> node_rows) {
  packed.paired ? measure_rows<true>(packed, slab, node_rows.data())
                : measure_rows<false>(packed, slab, node_rows.data());
}

}  // namespace blobscope::cpu
