#include "ui/model/threshold_curve.hpp"

#include <tbb/task_arena.h>

#include <algorithm>
#include <cmath>

namespace blobscope::ui {
namespace {

/// Narrows the limits in voxels by those in the image's unit.
void add_calibrated_limits(CurveOptions& options, const Settings& settings, const Dataset& dataset) {
  const Column* size = dataset.calibrated_size(settings.slices);
  const double voxel = dataset.image().geometry.voxel_size(dataset.dimensions(settings.slices));
  const auto whole = [](Value voxels) {
    return static_cast<std::uint64_t>(std::clamp(voxels, 0.0L, 0x1p62L));
  };
  for (const ColumnRange& range : settings.refinement.ranges) {
    if (!size || range.column != size->name) continue;
    if (range.min)
      options.min_size = std::max(options.min_size.value_or(0), whole(std::ceil(*range.min / voxel)));
    if (range.max)
      options.max_size = std::min(options.max_size.value_or(UINT64_MAX), whole(*range.max / voxel));
  }
}

}  // namespace

ThresholdCurve::ThresholdCurve(const Document& document) : document_(document) {
  connect(&document, &Document::opened, this, &ThresholdCurve::ask);
  connect(&document, &Document::settings_changed, this, [this] {
    if (question() != question_) ask();
  });
}

std::optional<ThresholdCurve::Question> ThresholdCurve::question() const {
  const Settings& settings = document_.settings();
  const bool one_end = settings.join == Join::range && settings.min.has_value() != settings.max.has_value();
  if (!one_end || (settings.two_sided && settings.invert) || !has_count_curve(document_.dataset().shape()))
    return {};
  CurveOptions options{*settings.connectivity, settings.max.has_value() != settings.invert,
                       settings.filters.min_size, settings.filters.max_size, settings.device};
  add_calibrated_limits(options, settings, document_.dataset());
  return Question{options, settings.two_sided, settings.invert};
}

void ThresholdCurve::ask() {
  curves_.clear();
  question_ = question();
  question_ ? job_.schedule() : job_.cancel();
  Q_EMIT changed();
}

void ThresholdCurve::start() {
  const Dataset& dataset = document_.dataset();
  job_.run(
      [grey = dataset.grey, histogram = dataset.histogram, asked = *question_](const auto& stop) mutable {
        // Labeling goes first, and the window keeps a core.
        tbb::task_arena background(std::max(tbb::this_task_arena::max_concurrency() - 1, 1), 1,
                                   tbb::task_arena::priority::low);
        return background.execute([&] {
          std::vector<std::vector<std::uint32_t>> curves{count_curve(*grey, histogram, asked.options, stop)};
          asked.options.below = true;
          if (asked.two_sided) curves.push_back(count_curve(*grey, histogram, asked.options, stop));
          return curves;
        });
      },
      [this](auto& outcome) {
        try {
          curves_ = outcome.get();
        } catch (const std::exception&) {
          curves_.clear();  // Memory ran out, and the histogram serves without a curve.
        }
        Q_EMIT changed();
      });
}

std::uint32_t ThresholdCurve::count_at(Value threshold) const {
  const Histogram& histogram = document_.dataset().histogram;
  const auto count = [&](const std::vector<std::uint32_t>& curve, bool below, Value value) -> std::uint32_t {
    const Value place = (value - histogram.min) / histogram.bin_width;
    const int inward = question_->exclusive ? (below ? -1 : 1) : 0;
    const Value bin = (below != question_->exclusive ? std::floor(place) : std::ceil(place)) + inward;
    const Value last = curve.size() - 1;
    if (below ? bin < 0 : bin > last) return 0;
    return curve[static_cast<std::size_t>(std::clamp<Value>(bin, 0, last))];
  };
  if (!question_->two_sided) return count(curves_[0], question_->options.below, threshold);
  // No threshold lies at zero, where the two signs would meet.
  threshold = std::max(std::abs(threshold), histogram.bin_width);
  return count(curves_[0], false, threshold) + count(curves_[1], true, -threshold);
}

}  // namespace blobscope::ui
