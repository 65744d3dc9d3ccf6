#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "app/python/bindings.hpp"
#include "engine/measure/columns.hpp"

namespace blobscope::python {

/// Those that every table has, and the optional ones of these names. Throws UsageError.
std::set<Measure> measures_named(const std::vector<std::string>& names, bool has_intensity);

/// A NumPy array for each column of these measures: int64 for counts and indices, and otherwise float64.
nb::dict to_columns(const std::vector<Column>& columns, const std::set<Measure>& measures,
                    const Measurements& measurements);

}  // namespace blobscope::python
