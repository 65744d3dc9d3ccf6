#include "engine/stream/survey.hpp"

#include <algorithm>

#include "engine/measure/binning.hpp"
#include "engine/measure/grey.hpp"
#include "engine/measure/segmentation.hpp"
#include "engine/pipeline/limits.hpp"
#include "engine/stream/scratch_file.hpp"

namespace blobscope::stream {
namespace {

/// Goes on while `visit` returns true.
template <class Visit>
void for_each_grey(const Input& input, std::int64_t thickness, const Progress& progress, const Visit& visit) {
  SlabReader reader(input, thickness);
  while (const auto slab = reader.next()) {
    if (!visit(grey_of(*slab))) return;
    progress.reach(reader.end(), blocks::Layers(input.image->shape()).count);
  }
}

/// Drops the empty bins at both ends of a histogram with a bin for each whole number.
void trim(Histogram& histogram) {
  std::vector<std::uint64_t>& counts = histogram.counts;
  while (counts.back() == 0) counts.pop_back();
  const auto first = std::ranges::find_if(counts, [](std::uint64_t count) { return count > 0; });
  histogram.max = histogram.min + static_cast<Value>(counts.size() - 1);
  histogram.min += static_cast<Value>(first - counts.begin());
  counts.erase(counts.begin(), first);
}

}  // namespace

SlabReader::SlabReader(const Input& input, std::int64_t thickness)
    : image_(*input.image), read_(input.open()), layers_(image_.shape()), thickness_(thickness) {}

std::optional<ImageView> SlabReader::next() {
  if (end_ == layers_.count) return std::nullopt;
  const Shape shape = layers_.box(end_, std::min(thickness_, layers_.count - end_)).shape();
  bytes_.reset(static_cast<std::size_t>(shape.voxels()) * pixel_bytes(image_.view()));
  read_(bytes_);
  end_ += shape[layers_.axis];
  return ImageView{bytes_.data(), image_.type(), shape, image_.channels()};
}

Image grey_of(const ImageView& slab) { return slab.channels == 1 ? Image(slab) : luminance_of(Image(slab)); }

Input with_copy(const Input& input) {
  const auto copy = std::make_shared<ScratchFile>();
  if (copy->bytes_left() / 4 < input.image->bytes().size()) return input;
  return {input.image, [copy, open = input.open, first = std::make_shared<bool>(true)]() -> Input::Read {
            if (std::exchange(*first, false)) {
              return [copy, read = open()](std::span<std::byte> out) {
                read(out);
                Extent at_the_end;
                copy->store(out, at_the_end);
              };
            }
            return [copy, offset = std::uint64_t{0}](std::span<std::byte> out) mutable {
              copy->read(std::exchange(offset, offset + out.size()), out);
            };
          }};
}

Value otsu_minimum_of(const Input& input, std::int64_t thickness, const Progress& progress) {
  VoxelType type = input.image->type();
  // A narrow type has a bin for each of its values, which saves the pass for the extremes.
  const bool narrow = input.image->channels() == 1 && size_of(type) <= 2;
  ValueSpan values;
  if (narrow) {
    visit_voxel_type(type, [&]<class T>(T) {
      values.min = std::numeric_limits<T>::lowest();
      values.max = std::numeric_limits<T>::max();
    });
  } else {
    for_each_grey(input, thickness, progress.part(0, 0.5), [&](const Image& grey) {
      type = grey.type();
      values.add(span_of(grey));
      return true;
    });
  }
  Histogram histogram = bins_for(values);
  for_each_grey(input, thickness, progress.part(narrow ? 0 : 0.5, 1), [&](const Image& grey) {
    count_values(grey, histogram);
    return true;
  });
  if (narrow) trim(histogram);
  return otsu_minimum(histogram, type);
}

bool is_segmentation(const Input& input, std::int64_t thickness, const Progress& progress) {
  const auto voxels = static_cast<std::uint64_t>(input.image->shape().voxels());
  SegmentationClues clues;
  std::uint64_t seen = 0;
  for_each_grey(input, thickness, progress, [&](const Image& grey) {
    clues.add(clues_in(grey));
    seen += static_cast<std::uint64_t>(grey.shape().voxels());
    // A grey image shows early that even the best possible rest would not make it one.
    SegmentationClues at_best = clues;
    at_best.add({.nonzero = voxels - seen, .repeated = voxels - seen});
    return at_best.is_segmentation();
  });
  return clues.is_segmentation();
}

}  // namespace blobscope::stream
