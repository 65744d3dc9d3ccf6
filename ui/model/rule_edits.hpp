#pragma once

#include "ui/model/dataset.hpp"
#include "ui/model/value_scale.hpp"

namespace blobscope::ui {

/// Up to half the image's range: beyond that nearly everything joins.
ValueScale tolerance_scale(const Dataset& dataset);

// Each of these changes one choice, and fits the others to it, so that the settings stay valid.

void choose_join(Settings& settings, Join join, const Dataset& dataset);
void choose_invert(Settings& settings, bool invert);
/// Replaces the column's range. One without ends removes it.
void choose_range(Settings& settings, const ColumnRange& range);
void choose_two_sided(Settings& settings, bool two_sided, const Dataset& dataset);
/// Drops the ranges of columns that the other way of labeling lacks.
void choose_slices(Settings& settings, bool slices, const Dataset& dataset);
void choose_otsu(Settings& settings, const Dataset& dataset);
/// Gives `difference` a tolerance for each channel, or one for all.
void choose_per_channel(Settings& settings, bool per_channel, const Dataset& dataset);

}  // namespace blobscope::ui
