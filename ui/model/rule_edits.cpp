#include "ui/model/rule_edits.hpp"

namespace blobscope::ui {

namespace {

void drop_class_filters(Settings& settings) {
  settings.refinement.per_class = false;
  choose_range(settings, {"class"});
}

}  // namespace

ValueScale tolerance_scale(const Dataset& dataset) {
  const ValueScale values = ValueScale::of(dataset.histogram);
  // A colour image's histogram is of its luminance, which has fractions even where no channel does.
  return {0, (values.high - values.low) / 2, values.whole_numbers || !is_float(dataset.image().type())};
}

void choose_join(Settings& settings, Join join, const Dataset& dataset) {
  if (settings.join == join) return;
  settings.join = join;
  settings.min = settings.max = std::nullopt;
  settings.invert = settings.two_sided = false;
  settings.tolerances.clear();
  drop_class_filters(settings);

  const ValueScale scale = tolerance_scale(dataset);
  const Value slight = scale.rounded(scale.high / 50);
  if (join == Join::range) choose_otsu(settings, dataset);
  if (join == Join::difference) settings.tolerances = {{slight, slight}};
  if (join == Join::color) settings.tolerances = {{0, scale.rounded(slight * dataset.image().channels())}};
}

void choose_invert(Settings& settings, bool invert) {
  settings.invert = invert;
  drop_class_filters(settings);
}

void choose_range(Settings& settings, const ColumnRange& range) {
  std::vector<ColumnRange>& ranges = settings.refinement.ranges;
  std::erase_if(ranges, [&](const ColumnRange& other) { return other.column == range.column; });
  if (range.min || range.max) ranges.push_back(range);
}

void choose_two_sided(Settings& settings, bool two_sided, const Dataset& dataset) {
  settings.two_sided = two_sided;
  if (!two_sided || settings.min > 0) return;
  const Value least = ValueScale::of(dataset.histogram).step();
  settings.min = std::max(-settings.min.value_or(0), least);
  if (settings.max < settings.min) settings.max.reset();
}

void choose_slices(Settings& settings, bool slices, const Dataset& dataset) {
  const std::vector<Connectivity> choices = connectivities_for(dataset.dimensions(slices));
  settings.slices = slices;
  settings.connectivity = is_neighbour(*settings.connectivity, 1, 1, 0) ? choices.back() : choices.front();
  std::erase_if(settings.refinement.ranges, [&](const ColumnRange& range) {
    return !find_column(dataset.columns(slices), range.column);
  });
}

void choose_otsu(Settings& settings, const Dataset& dataset) {
  settings.min = dataset.otsu;
  settings.max.reset();
  settings.two_sided = settings.two_sided && dataset.otsu > 0;
}

void choose_per_channel(Settings& settings, bool per_channel, const Dataset& dataset) {
  const Tolerance first = settings.tolerances.empty() ? Tolerance{} : settings.tolerances.front();
  settings.tolerances.assign(per_channel ? dataset.image().channels() : 1, first);
}

}  // namespace blobscope::ui
