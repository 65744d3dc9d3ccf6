#pragma once

#include <cstdint>
#include <vector>

#include "engine/measure/contacts.hpp"
#include "engine/pipeline/result.hpp"
#include "ui/model/palette.hpp"

namespace blobscope::ui {

struct Colours {
  /// Indexed by label; the first entry is unused.
  std::vector<Swatch> swatches;
  Swatch next_swatch = 0;
};

/// How the components of two labelings of the same elements are related. All four are indexed by row.
struct Kin {
  /// The label that each component's first element has in the other labeling, or 0.
  std::vector<std::uint32_t> earlier_of_later;
  std::vector<std::uint32_t> later_of_earlier;
  std::vector<std::uint64_t> earlier_sizes;
  std::vector<std::uint64_t> later_sizes;
};

/// `earlier` may be null. Only a label for each component is read, so the labels can stay on the GPU.
Kin kin_of(const Result* earlier, const Result& later);

/// A component takes the colour of its largest kin, unless a larger one does. One end of a range makes
/// components grow and merge, or shrink and split, and then this finds the main part exactly. The rest get
/// new colours.
Colours inherit_colours(const Kin& kin, const Colours& earlier);

/// Recolours the smaller of two touching components that look alike, as far as the palette has colours left.
void set_apart(Colours& colours, const ComponentTable& table, const std::vector<Contact>& contacts,
               Palette palette);

}  // namespace blobscope::ui
