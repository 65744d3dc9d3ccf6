#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/arrays/array.hpp"
#include "engine/label/label.hpp"
#include "engine/pipeline/settings.hpp"

namespace blobscope::arrays {

struct ArrayJob {
  Array image;
  /// 3 for a volume, even of one slice.
  int dimensions = 2;
  /// The image holds truth values, of which all but 0 are the same.
  bool truth_values = false;
  /// The device and the algorithm are not read. With no rule, whole numbers are joined by `equal`.
  Settings settings{};
  /// For filters that go by columns. The intensities are grey, and have the image's shape.
  Geometry geometry{};
  std::optional<Array> intensity{};
  /// Dense output on the image's device.
  std::uint32_t* labels = nullptr;
};

/// What the settings come to for an image.
struct Choice {
  /// What the rule applies to: the image, a copy that is quicker to read, or its luminance.
  Array input;
  Rule rule;
  /// A rule with the same result on this input.
  Rule cheapest_rule;
};

/// Takes the batch as one image. Throws UsageError.
Choice choose(const Array& image, bool truth_values, const Settings& settings);

/// Applies the settings to each image of the batch on its own, and returns their numbers of components. The
/// labeler's device is the image's.
std::vector<std::uint32_t> label_array(const ArrayJob& job, Labeler& labeler);

}  // namespace blobscope::arrays
