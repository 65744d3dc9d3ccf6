#include "ui/model/colouring.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace blobscope::ui {
namespace {

/// Under the full connectivity, neighbours of one foreground always join.
bool may_touch(const Result& result, const Dataset& dataset) {
  const Rule& rule = result.rule;
  const bool one_foreground = rule.join == Join::range ? !rule.two_sided
                                                       : rule.join == Join::equal && dataset.is_binary() &&
                                                             dataset.histogram.min == 0;
  return !one_foreground || result.connectivity != connectivities_for(dataset.shape().dimensions()).back();
}

}  // namespace

Colouring::Colouring(Document& document, const Appearance& appearance, const Measurer& measurer)
    : document_(document), appearance_(appearance), measurer_(measurer) {
  const auto start_over = [this] {
    refresh();
    ask_for_contrast();
  };
  connect(&document, &Document::labeled, this, start_over);
  connect(&document, &Document::recoloured, this, &Colouring::refresh);
  connect(&measurer, &Measurer::measured, this, [this] {
    if (!column_.empty()) refresh();
  });
  connect(&appearance, &Appearance::changed, this, [this, start_over] {
    const Look& look = appearance_.look();
    if (document_.is_open() && (look.colour_by != column_ || look.palette != own_palette_)) start_over();
  });
}

std::span<const Swatch> Colouring::swatches() const {
  return by_column_.empty() ? document_.labeling().colours.swatches : by_column_;
}

void Colouring::refresh() {
  column_ = appearance_.look().colour_by;
  own_palette_ = appearance_.look().palette;
  by_column_.clear();
  legend_.reset();
  if (const Column* column = find_column(document_.columns(), column_)) colour_by(*column);
  for (int swatch = 0; swatch < swatch_count; ++swatch) {
    palette_[swatch] = rgb_of(static_cast<Swatch>(swatch), legend_ ? Palette::gradient : own_palette_);
  }
  ++revision_;
  Q_EMIT changed();
}

void Colouring::colour_by(const Column& column) {
  constexpr double none = std::numeric_limits<double>::quiet_NaN();
  const Measurements& measurements = measurer_.measurements();
  std::vector<double> values(document_.labeling().result.count(), none);
  Legend legend{QString::fromStdString(column.title), none, none};
  for (std::size_t row = 0; measurements.has(column.measure) && row < values.size(); ++row) {
    values[row] = column.value(measurements, row);
    if (!std::isfinite(values[row])) continue;
    legend.low = std::fmin(legend.low, values[row]);
    legend.high = std::fmax(legend.high, values[row]);
  }
  const bool classes = column.measure == Measure::source_class && measurements.classes;
  const bool sizes = column.measure == Measure::size || column.measure == Measure::surface ||
                     column.measure == Measure::diameter;
  legend.logarithmic = sizes && column.kind != Column::Kind::index && legend.high > 100 * legend.low;
  const auto scaled = [&](double value) { return legend.logarithmic ? std::log(value) : value; };
  const double low = scaled(legend.low);
  const double span = scaled(legend.high) - low;

  by_column_.assign(values.size() + 1, 0);
  for (std::size_t row = 0; row < values.size(); ++row) {
    if (!std::isfinite(values[row])) continue;
    const double share = span > 0 ? (scaled(values[row]) - low) / span : 0.5;
    by_column_[row + 1] = static_cast<Swatch>(classes ? std::fmod(std::abs(values[row]), swatch_count)
                                                      : 1 + std::round(share * (swatch_count - 2)));
  }
  if (!classes) legend_ = legend;
}

void Colouring::ask_for_contrast() {
  const bool needed = by_column_.empty() && may_touch(document_.labeling().result, document_.dataset());
  needed ? contrast_.schedule() : contrast_.cancel();
}

void Colouring::contrast_neighbours() {
  const Labeling& labeling = document_.labeling();
  contrast_.run(
      [result = labeling.result, colours = labeling.colours,
       palette = own_palette_](const auto& stop) mutable {
        set_apart(colours, *result.table, find_contacts(*result.labels, {stop}), palette);
        return colours;
      },
      [this](auto& outcome) {
        try {
          document_.recolour(outcome.get());
        } catch (const std::exception& error) {
          document_.report_failure(QString("Touching components could not be given distinct colours: ") +
                                   error.what());
        }
      });
}

}  // namespace blobscope::ui
