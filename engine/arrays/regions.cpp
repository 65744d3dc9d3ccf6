#include "engine/arrays/regions.hpp"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <cmath>
#include <format>
#include <numeric>

#include "engine/arrays/array_labeler.hpp"
#include "engine/core/error.hpp"

namespace blobscope::arrays {
namespace {

std::vector<Value> values_of(const ComponentTable& pieces, const Array& labels) {
  std::vector<std::uint64_t> first_voxels(pieces.size());
  std::ranges::transform(pieces, first_voxels.begin(), &Component::first_voxel);
  std::vector<Value> values = labels.values_at(first_voxels);
  if (!is_float(labels.view().type)) return values;
  for (const Value value : values) {
    if (value != std::floor(value) || std::abs(value) >= 0x1p63L) {
      throw UsageError(
          std::format("a label is a whole number of up to 64 bits, not {}", format_value(value)));
    }
  }
  return values;
}

/// Adds up the pieces of each value. Returns each piece's region, both counted from 1.
std::vector<std::uint32_t> unite_pieces(ComponentTable& table, std::vector<Value>& values) {
  std::vector<std::uint32_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  tbb::parallel_sort(order, [&](std::uint32_t a, std::uint32_t b) { return values[a] < values[b]; });
  std::vector<std::uint32_t> regions(order.size() + 1);
  std::vector<Value> distinct;
  ComponentTable united(order.size());
  for (const std::uint32_t piece : order) {
    if (distinct.empty() || distinct.back() != values[piece]) {
      united[distinct.size()] = Component::none();
      distinct.push_back(values[piece]);
    }
    united[distinct.size() - 1].add(table[piece]);
    regions[piece + 1] = static_cast<std::uint32_t>(distinct.size());
  }
  united.reset(distinct.size());
  table = std::move(united);
  values = std::move(distinct);
  return regions;
}

}  // namespace

Regions measure_regions(const RegionJob& job, Labeler& labeler) {
  const Choice choice = choose(job.labels, false, {.join = Join::equal});
  labeler.label({.image = choice.input.view(),
                 .rule = choice.cheapest_rule,
                 .connectivity = connectivities_for(dimensions_of(job.connectivity)).back(),
                 .labels = job.pieces,
                 .measure = true,
                 .stream = job.labels.stream()});
  const auto table = std::make_shared<ComponentTable>();
  labeler.take_table(*table);
  Regions regions{values_of(*table, choice.input), {}};
  Measurements& measurements = regions.measurements;
  measurements.table = table;
  if (table->empty()) return regions;

  const auto lacks = [&](Measure measure) { return !measurements.has(measure); };
  const auto pieces = std::make_shared<LabelVolume>(job.labels.view().shape, job.labels.device(), job.pieces);
  if (std::ranges::adjacent_find(regions.values, std::greater_equal{}) != regions.values.end()) {
    const std::vector<std::uint32_t> new_labels = unite_pieces(*table, regions.values);
    if (std::ranges::any_of(job.measures, lacks)) pieces->renumber(new_labels);
  }
  const Result result{pieces, table, choice.rule, job.connectivity};
  if (std::ranges::any_of(job.measures, needs_intensities)) {
    measurements.intensities = std::make_shared<std::vector<Intensity>>(
        job.intensity.value().grey().intensities(result, job.measures.contains(Measure::peak)));
  }
  if (std::ranges::any_of(job.measures, lacks)) {
    measurements.forms = std::make_shared<std::vector<Form>>(measure_form(result, job.geometry));
  }
  return regions;
}

}  // namespace blobscope::arrays
