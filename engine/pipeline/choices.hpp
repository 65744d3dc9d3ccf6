#pragma once

#include <functional>
#include <optional>
#include <utility>

#include "engine/pipeline/settings.hpp"

// Decides what the settings leave open, wherever the voxels lie. Settings that do not fit throw UsageError.
namespace blobscope {

Connectivity connectivity_for(const Settings& settings, int dimensions);

/// The two functions look at the voxels, and are called only when the settings depend on them.
Rule rule_for(const Settings& settings, const std::function<Value()>& otsu_minimum,
              const std::function<bool()>& is_segmentation);

/// Whether the rule takes a colour image's luminance instead of its channels.
bool sees_grey(const Rule& rule);

/// Whether `rule_for_equal` can stand in for the rule.
bool joins_equal_greys(const Rule& rule, int channels);
/// The cheapest rule with the result of `equal`, given the lower and the higher value of an image that has at
/// most two. On a mask of one nonzero value, a threshold saves comparing neighbours.
Rule rule_for_equal(const std::optional<std::pair<Value, Value>>& two_values);

}  // namespace blobscope
