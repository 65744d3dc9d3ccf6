#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/core/image.hpp"
#include "engine/core/progress.hpp"
#include "engine/measure/filters.hpp"
#include "engine/pipeline/result.hpp"

namespace blobscope {

/// Keeps the components whose value in the named column lies within these inclusive bounds.
struct ColumnRange {
  std::string column;
  std::optional<Value> min{};
  std::optional<Value> max{};

  bool operator==(const ColumnRange&) const = default;
};

/// Drops some chosen components, or all the others. It holds only for one rule and connectivity.
struct Edit {
  bool keeps = false;
  /// The components' first voxels, rising. Unlike their numbers, these do not depend on the filters.
  std::shared_ptr<const std::vector<std::uint64_t>> first_voxels;

  bool operator==(const Edit&) const = default;
};

/// The filters that need more than the component table. Ranges apply first, then `Filters::largest`, then
/// edits.
struct Refinement {
  std::vector<ColumnRange> ranges{};
  /// `Filters::largest` counts within each class.
  bool per_class = false;
  std::vector<Edit> edits{};
  /// Supplies the intensities, on the labeled image's grid.
  std::shared_ptr<const Image> intensity{};

  bool operator==(const Refinement&) const = default;
};

struct Column;

/// Throws UsageError if there is no such column.
const Column& column_of(const ColumnRange& range, const std::vector<Column>& columns);
/// Throws UsageError if the refinement does not fit the image and its columns.
void validate(const Refinement& refinement, const std::vector<Column>& columns, bool has_classes);
/// Drops the rows outside the range. The measurements must have its column's measure.
void keep_within(const ColumnRange& range, const Column& column, const Measurements& measurements,
                 std::vector<std::uint32_t>& rows);

/// Those that can be applied while labeling, before `refine`.
Filters early_filters(Filters filters, const Refinement& refinement, bool slices = false);

/// Applies the rest. It reuses the result's memory, so nothing else may share that. Throws UsageError.
Result refine(Result result, const std::shared_ptr<const Image>& image, const Filters& filters,
              const Refinement& refinement, const Progress& progress = {});

}  // namespace blobscope
