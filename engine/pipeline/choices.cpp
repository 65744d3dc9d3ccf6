#include "engine/pipeline/choices.hpp"

#include <format>

#include "engine/core/error.hpp"

namespace blobscope {

Connectivity connectivity_for(const Settings& settings, int dimensions) {
  const Connectivity connectivity = settings.connectivity.value_or(connectivities_for(dimensions).back());
  if (dimensions_of(connectivity) != dimensions) {
    throw UsageError(std::format("{} takes --connectivity {}, not {}",
                                 settings.slices ? "--slices" : std::format("a {}D image", dimensions),
                                 dimensions == 2 ? "4 or 8" : "6, 18 or 26", static_cast<int>(connectivity)));
  }
  return connectivity;
}

Rule rule_for(const Settings& settings, const std::function<Value()>& otsu_minimum,
              const std::function<bool()>& is_segmentation) {
  Rule rule{Join::range,     settings.min,       settings.max,
            settings.invert, settings.two_sided, settings.tolerances};
  if (settings.otsu) {
    if (settings.min) throw UsageError("--otsu and --min both set the lower bound: give one of them");
    rule.min = otsu_minimum();
  }
  if (settings.join) {
    rule.join = *settings.join;
  } else if (!rule.min && !rule.max) {
    if (!is_segmentation()) {
      throw UsageError("the image is not a segmentation, so it needs a rule: give --min, --otsu or --join");
    }
    rule.join = Join::equal;
  }
  return rule;
}

bool sees_grey(const Rule& rule) {
  return rule.join == Join::range || (rule.join == Join::equal && rule.invert);
}

Rule cheapest_form_of(const Rule& rule, int channels, const std::function<bool()>& is_mask) {
  const bool nonzero = rule.join == Join::equal && !rule.invert && channels == 1 && is_mask();
  return nonzero ? Rule{.min = 0, .max = 0, .invert = true} : rule;
}

}  // namespace blobscope
