#include "engine/pipeline/refinement.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <numeric>

#include "engine/core/error.hpp"
#include "engine/measure/columns.hpp"
#include "engine/measure/slices.hpp"

namespace blobscope {
namespace {

/// The table's rows that are still kept, rising.
using Rows = std::vector<std::uint32_t>;

bool defers_largest(const Refinement& refinement, bool slices) {
  return slices || refinement.per_class || !refinement.ranges.empty();
}

/// A slice and a class.
using Group = std::pair<std::uint32_t, Value>;

template <class GroupOf>
void keep_largest_of_each(GroupOf group_of, std::uint64_t count, const ComponentTable& table, Rows& rows) {
  std::map<Group, Rows> groups;
  for (const std::uint32_t row : rows) groups[group_of(table[row])].push_back(row);
  rows.clear();
  for (auto& [group, members] : groups) {
    keep_largest(count, table, members);
    rows.insert(rows.end(), members.begin(), members.end());
  }
  std::ranges::sort(rows);
}

void keep_only(const Rows& rows, Result& result) {
  auto& table = const_cast<ComponentTable&>(*result.table);
  if (rows.size() == table.size()) return;
  const_cast<LabelVolume&>(*result.labels).renumber(keep_rows(rows, table));
  result.voxels = 0;
  for (const Component& component : table) result.voxels += component.voxels;
}

}  // namespace

const Column& column_of(const ColumnRange& range, const std::vector<Column>& columns) {
  if (const Column* column = find_column(columns, range.column)) return *column;
  std::string names;
  for (const Column& column : columns) names += " " + column.name;
  throw UsageError(std::format("this image has no column {} to filter by; it has:{}", range.column, names));
}

void keep_within(const ColumnRange& range, const Column& column, const Measurements& measurements,
                 Rows& rows) {
  std::erase_if(rows, [&](std::uint32_t row) {
    const Value value = column.value(measurements, row);
    return !(value >= range.min.value_or(value) && value <= range.max.value_or(value));
  });
}

void validate(const Refinement& refinement, const std::vector<Column>& columns, bool has_classes) {
  const auto require_classes = [&](const char* what) {
    if (!has_classes)
      throw UsageError(std::format("{} needs a grey label map, joined by equal values", what));
  };
  if (refinement.per_class) require_classes("--per-class");
  for (const ColumnRange& range : refinement.ranges) {
    const Column& column = column_of(range, columns);
    if (column.name == "label")
      throw UsageError("filters change the labels' numbers, so none can go by them");
    if (column.measure == Measure::source_class) require_classes("a filter on the class");
    if (range.min && range.max && *range.min > *range.max) {
      throw UsageError(std::format("the filter on {} starts at {}, above its end, {}", range.column,
                                   format_value(*range.min), format_value(*range.max)));
    }
  }
}

Filters early_filters(Filters filters, const Refinement& refinement, bool slices) {
  if (defers_largest(refinement, slices)) filters.largest.reset();
  return filters;
}

Result refine(Result result, const std::shared_ptr<const Image>& image, const Filters& filters,
              const Refinement& refinement, const Progress& progress) {
  if (!defers_largest(refinement, result.slices) && refinement.edits.empty()) return result;
  const auto start = std::chrono::steady_clock::now();
  Measurements measurements(result, image, refinement.intensity);
  Rows rows(result.count());
  std::iota(rows.begin(), rows.end(), 0);

  const std::vector<Column> columns = result.slices ? slice_columns_for(image->shape(), image->geometry)
                                                    : columns_for(image->shape(), image->geometry);
  validate(refinement, columns, measurements.classes);
  for (const ColumnRange& range : refinement.ranges) {
    const Column& column = column_of(range, columns);
    measurements.take(column.measure, result, progress);
    keep_within(range, column, measurements, rows);
  }
  if (filters.largest && defers_largest(refinement, result.slices)) {
    const auto group_of = [&](const Component& component) {
      return Group{result.slices ? slice_of(component) : 0,
                   refinement.per_class ? class_of(component, *image) : 0};
    };
    keep_largest_of_each(group_of, *filters.largest, *result.table, rows);
  }
  for (const Edit& edit : refinement.edits) {
    std::erase_if(rows, [&](std::uint32_t row) {
      return std::ranges::binary_search(*edit.first_voxels, (*result.table)[row].first_voxel) != edit.keeps;
    });
  }
  keep_only(rows, result);
  result.elapsed += std::chrono::steady_clock::now() - start;
  return result;
}

}  // namespace blobscope
