#include "app/python/columns.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <format>

#include "app/python/tensors.hpp"
#include "engine/core/error.hpp"

namespace blobscope::python {
namespace {

template <class T>
nb::object cells_of(const Column& column, const Measurements& measurements) {
  HostArray<T> cells(measurements.table->size());
  {
    const nb::gil_scoped_release released;
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, cells.size(), 1 << 12), [&](const auto& rows) {
      for (std::size_t row = rows.begin(); row < rows.end(); ++row) {
        cells[row] = static_cast<T>(column.value(measurements, row));
      }
    });
  }
  return to_numpy<T>(std::move(cells));
}

}  // namespace

std::set<Measure> measures_named(const std::vector<std::string>& names, bool has_intensity) {
  std::set measures{Measure::size, Measure::centroid, Measure::position, Measure::box};
  if (has_intensity) measures.insert(Measure::intensity);
  // A label map's classes are its labels.
  std::vector offered = optional_measures();
  std::erase(offered, Measure::source_class);
  for (const std::string& name : names) {
    const auto found = std::ranges::find(offered, name, [](Measure measure) { return name_of(measure); });
    if (found == offered.end()) {
      std::string all;
      for (const Measure measure : offered) all += std::format(" '{}'", name_of(measure));
      throw UsageError(std::format("'{}' is not one of the optional columns:{}", name, all));
    }
    if (needs_intensities(*found) && !has_intensity) {
      throw UsageError(std::format("the columns '{}' need an image: give --intensity", name));
    }
    measures.insert(*found);
  }
  return measures;
}

nb::dict to_columns(const std::vector<Column>& columns, const std::set<Measure>& measures,
                    const Measurements& measurements) {
  nb::dict arrays;
  for (const Column& column : columns) {
    if (!measures.contains(column.measure)) continue;
    const bool whole = column.kind == Column::Kind::count || column.kind == Column::Kind::index;
    arrays[column.name.c_str()] =
        whole ? cells_of<std::int64_t>(column, measurements) : cells_of<double>(column, measurements);
  }
  return arrays;
}

}  // namespace blobscope::python
