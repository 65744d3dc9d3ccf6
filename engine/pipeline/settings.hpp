#pragma once

#include <optional>
#include <vector>

#include "engine/classic/algorithm.hpp"
#include "engine/core/connectivity.hpp"
#include "engine/core/device.hpp"
#include "engine/core/rule.hpp"
#include "engine/measure/filters.hpp"
#include "engine/pipeline/refinement.hpp"

namespace blobscope {

/// What the user asked for. Whatever is unset is decided from the image.
struct Settings {
  /// Unset: `range` if a threshold is given, else `equal` for a segmentation, else a UsageError.
  std::optional<Join> join{};
  std::optional<Value> min{};
  std::optional<Value> max{};
  bool otsu = false;
  bool invert = false;
  bool two_sided = false;
  std::vector<Tolerance> tolerances{};
  /// Unset: the full one.
  std::optional<Connectivity> connectivity{};
  Filters filters{};
  Refinement refinement{};
  /// Unset: whichever finishes sooner.
  std::optional<Device> device{};
  /// 0: one for each core.
  int threads = 0;
  Algorithm algorithm = Algorithm::runs;
  /// Labels, measures and filters each slice as a 2D image, with one rule for all.
  bool slices = false;

  bool operator==(const Settings&) const = default;
};

}  // namespace blobscope
