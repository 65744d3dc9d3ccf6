#include "ui/model/appearance.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace blobscope::ui {

Appearance::Appearance(const Document& document) : document_(document) {
  // Nobody is told here, as the others have yet to hear of the new image. A new backdrop always follows.
  connect(&document, &Document::opened, this, [this, &document] {
    const Dataset& dataset = document.dataset();
    look_.isolate = false;
    look_.cut.reset();
    if (!document.is_in_same_place()) look_.maximised.reset();
    look_.measures.erase(Measure::source_class);
    if (has_classes(document.labeling().result.rule, dataset.image()) && !dataset.is_binary()) {
      look_.measures.insert(Measure::source_class);
    }
  });
  connect(&document, &Document::columns_changed, this, [this] { look_.colour_by.clear(); });
  connect(&document, &Document::backdrop_changed, this, [this, &document] {
    look_.window = automatic_window(document.backdrop());
    if (document.underlay()) look_.measures.insert(Measure::intensity);
    Q_EMIT changed();
  });
  // Only the peak tells a positive cluster from a negative one.
  connect(&document, &Document::settings_changed, this, [this, &document] {
    if (!std::exchange(two_sided_, document.settings().two_sided) && two_sided_)
      show_measure(Measure::peak, true);
  });
}

void Appearance::show_measure(Measure measure, bool shown) {
  std::set<Measure> measures = look_.measures;
  measures.erase(measure);
  if (shown) measures.insert(measure);
  set(&Look::measures, measures);
}

void Appearance::set_palette(Palette palette) {
  look_.palette = palette;
  if (document_.is_open()) Q_EMIT changed();
  Q_EMIT palette_changed();
}

std::set<Measure> optional_among(std::set<Measure> measures) {
  std::erase_if(measures,
                [](Measure measure) { return std::ranges::count(optional_measures(), measure) == 0; });
  return measures;
}

GreyWindow automatic_window(const Dataset& dataset) {
  const Histogram& histogram = dataset.histogram;
  if (dataset.image().channels() >= 3 && dataset.image().type() == VoxelType::u8) return {0, 255};
  const GreyWindow whole{static_cast<double>(histogram.min), static_cast<double>(histogram.max)};
  if (whole.low >= whole.high) return {std::min(whole.low, 0.0), std::max(whole.high, 0.0) + 1};
  if (dataset.segmentation) return whole;

  std::vector<std::uint64_t> below(histogram.counts.size());
  std::partial_sum(histogram.counts.begin(), histogram.counts.end(), below.begin());
  const auto value_at = [&](double share) {
    const auto wanted = static_cast<std::uint64_t>(share * static_cast<double>(below.back()));
    const auto bin = std::ranges::upper_bound(below, wanted) - below.begin();
    return static_cast<double>(histogram.min + static_cast<Value>(bin) * histogram.bin_width);
  };
  const GreyWindow most{value_at(0.0005), value_at(0.9995)};
  return most.low < most.high ? most : whole;
}

}  // namespace blobscope::ui
