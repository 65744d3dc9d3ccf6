#include "engine/measure/catalogue.hpp"

namespace blobscope {

using enum Column::Kind;
using enum Definition::Source;
using enum Definition::Exported;

template <>
Definition define<Measure::size>() {
  const auto add_columns = [](Catalogue& to) {
    to.add(index, "label", "Label", "The component's number in exported labels",
           [](From, Row row) { return row + 1; });
    to.add(count, "voxels", to.flat() ? "Pixels" : "Voxels", "Size",
           [](From from, Row row) { return (*from.table)[row].voxels; });
    if (!to.geometry.unit) return;
    to.add(quantity, (to.flat() ? "area" : "volume") + to.suffix(to.dimensions), to.symbol(to.dimensions),
           to.flat() ? "Area" : "Volume", to.size());
  };
  return {"size", "Size", table, always, add_columns};
}

}  // namespace blobscope
