#pragma once

#include <functional>

#include "engine/pipeline/settings.hpp"

// Decides what the settings leave open, wherever the voxels lie. Settings that do not fit throw UsageError.
namespace blobscope {

Connectivity connectivity_for(const Settings& settings, int dimensions);

/// The two functions look at the voxels, and are called only when the settings depend on them.
Rule rule_for(const Settings& settings, const std::function<Value()>& otsu_minimum,
              const std::function<bool()>& is_segmentation);

/// Whether the rule takes a colour image's luminance instead of its channels.
bool sees_grey(const Rule& rule);

/// A rule with the same result: on a mask, `equal` need not compare neighbours. `is_mask` is called only if
/// it matters.
Rule cheapest_form_of(const Rule& rule, int channels, const std::function<bool()>& is_mask);

}  // namespace blobscope
