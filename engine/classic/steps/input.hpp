#pragma once

#include <string_view>

#include "engine/classic/steps/pixels.hpp"
#include "engine/core/connectivity.hpp"

namespace blobscope::classic {

struct Traits {
  std::string_view name;
  std::string_view scope;
  bool (*takes)(Connectivity);
  /// Reads `Input::mask`, and so takes no pair rule. Otherwise it reads `Input::links`.
  bool binary = false;
  /// A component's root need not be its first voxel.
  bool block_roots = false;
};

/// An algorithm ends with one number for each component in `labels`.
template <class Observer>
struct Input {
  Labels<Observer> labels;
  Sizes sizes;
  unsigned directions;
  Mask<Observer> mask;
  /// From `find_links`, which has also given each pixel its own number.
  const std::uint8_t* links;
};

}  // namespace blobscope::classic
