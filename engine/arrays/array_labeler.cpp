#include "engine/arrays/array_labeler.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cstdlib>

#include "engine/core/error.hpp"
#include "engine/label/cuda/renumber.hpp"
#include "engine/pipeline/choices.hpp"

namespace blobscope::arrays {
namespace {

/// With fewer, comparing neighbours costs a GPU less than asking it whether the image is a mask.
constexpr std::int64_t fewest_gpu_survey_voxels = std::int64_t{1} << 22;

/// Whether a step along x is the longer one in memory, as in Fortran's order.
bool is_transposed(const ImageView& view) {
  const auto shorter = [&](std::int64_t length, std::int64_t stride) {
    return length > 1 && stride != 0 && std::abs(stride) < std::abs(view.strides.x);
  };
  return view.shape.x > 1 &&
         (shorter(view.shape.y, view.strides.y) || shorter(view.shape.z, view.strides.z) ||
          shorter(view.batch, view.strides.batch));
}

/// `starts` tells where each image's new labels begin, less one.
void renumber(const ArrayJob& job, std::vector<std::uint32_t> new_labels,
              std::span<const std::uint32_t> starts) {
  const ImageView& view = job.image.view();
  const std::span labels(job.labels, static_cast<std::size_t>(voxels_in(view)));
  if (const auto& gpu = job.image.gpu()) {
    const std::size_t count = new_labels.size();
    new_labels.insert(new_labels.end(), starts.begin(), starts.end());
    gpu->memory->scratch.upload(std::as_bytes(std::span(new_labels)));
    const auto* uploaded = gpu->memory->scratch.data<std::uint32_t>();
    return cuda::renumber(labels, uploaded, gpu->stream, {uploaded + count, starts.size()});
  }
  tbb::parallel_for(std::size_t{0}, starts.size(), [&](std::size_t image) {
    const auto end =
        image + 1 < starts.size() ? new_labels.begin() + starts[image + 1] + 1 : new_labels.end();
    std::vector own(new_labels.begin() + starts[image], end);
    own.front() = 0;
    LabelVolume(view.shape, Device::cpu, &labels[labels.size() / starts.size() * image]).renumber(own);
  });
}

/// Drops the components that fail from each image of a batch.
void filter(const ArrayJob& job, const Filters& filters, const ComponentTable& table,
            std::vector<std::uint32_t>& counts) {
  const ImageView& view = job.image.view();
  std::vector<std::uint32_t> starts;
  std::vector<std::uint32_t> new_labels{0};
  ComponentTable part;
  bool dropped = false;
  for (std::uint32_t& count : counts) {
    starts.push_back(static_cast<std::uint32_t>(new_labels.size() - 1));
    part.reset(count);
    std::copy_n(table.begin() + starts.back(), count, part.begin());
    const std::vector<std::uint32_t> own = apply_filters(filters, view.shape, part);
    new_labels.insert(new_labels.end(), own.begin() + 1, own.end());
    dropped |= part.size() < count;
    count = static_cast<std::uint32_t>(part.size());
  }
  if (dropped) renumber(job, std::move(new_labels), starts);
}

std::uint32_t refine_image(const ArrayJob& job, const Rule& rule, Connectivity connectivity,
                           ComponentTable table) {
  const Settings& settings = job.settings;
  const Shape shape = job.image.view().shape;
  const auto labels = std::make_shared<LabelVolume>(shape, job.image.device(), job.labels);
  labels->renumber(apply_filters(early_filters(settings.filters, settings.refinement), shape, table));
  Refinement refinement = settings.refinement;
  if (job.intensity) refinement.intensity = job.intensity->on_host();
  const Result result{labels, std::make_shared<ComponentTable>(std::move(table)), rule, connectivity};
  return refine(result, job.image.on_host(job.geometry), settings.filters, refinement).count();
}

std::vector<std::uint32_t> label_one_by_one(const ArrayJob& job, Labeler& labeler) {
  const ImageView& view = job.image.view();
  std::vector<std::uint32_t> counts;
  ArrayJob one = job;
  for (std::int64_t index = 0; index < view.batch; ++index, one.labels += view.shape.voxels()) {
    one.image = job.image.item(index);
    if (job.intensity) one.intensity = job.intensity->item(index);
    counts.push_back(label_array(one, labeler).front());
  }
  return counts;
}

}  // namespace

Choice choose(const Array& image, bool truth_values, const Settings& settings) {
  const ImageView& view = image.view();
  const bool on_cpu = image.device() == Device::cpu;
  if (voxels_in(view) == 0) {
    const Rule rule = rule_for(settings, [&] { return settings.max.value_or(1); }, [] { return true; });
    validate(rule, sees_grey(rule) ? 1 : view.channels);
    return {Array({nullptr, view.type, view.shape, sees_grey(rule) ? 1 : view.channels, view.batch}), rule,
            rule};
  }
  Array input = on_cpu && is_transposed(view) ? image.dense() : image;
  std::optional<Array> grey;
  std::optional<ValueSurvey> survey;
  const auto otsu_minimum = [&] { return grey.emplace(input.grey()).otsu_minimum(); };
  const auto is_whole = [&] {
    if (!is_float(view.type)) return true;
    if (on_cpu) input = input.dense();
    if (!survey.emplace(input.survey()).fractions) return true;
    throw UsageError("the image holds fractions, so it needs a rule: give --min, --otsu or --join");
  };
  const Rule rule = rule_for(settings, otsu_minimum, is_whole);
  if (sees_grey(rule) && view.channels > 1) input = grey ? *grey : input.grey();
  validate(rule, input.view().channels);
  const auto is_mask = [&] {
    if (truth_values) return true;
    if (survey) return survey->is_mask();
    if (on_cpu) input = input.dense();
    return (on_cpu || voxels_in(view) >= fewest_gpu_survey_voxels) && input.survey().is_mask();
  };
  const Rule cheapest = cheapest_form_of(rule, view.channels, is_mask);
  return {input, rule, cheapest};
}

std::vector<std::uint32_t> label_array(const ArrayJob& job, Labeler& labeler) {
  const Settings& settings = job.settings;
  const Connectivity connectivity = connectivity_for(settings, job.dimensions);
  const bool empty = voxels_in(job.image.view()) == 0;
  const bool refines = settings.refinement != Refinement{} && !empty;
  if (job.image.view().batch > 1 && !empty && (settings.otsu || refines))
    return label_one_by_one(job, labeler);

  const Choice choice = choose(job.image, job.truth_values, settings);
  const bool measure = refines || settings.filters != Filters{};
  labeler.label({.image = choice.input.view(),
                 .rule = choice.cheapest_rule,
                 .connectivity = connectivity,
                 .labels = job.labels,
                 .measure = measure,
                 .stream = job.image.stream()});
  std::vector counts(labeler.counts().begin(), labeler.counts().end());
  if (!measure) return counts;
  ComponentTable table;
  labeler.take_table(table);
  if (refines) return {refine_image(job, choice.rule, connectivity, std::move(table))};
  filter(job, settings.filters, table, counts);
  return counts;
}

}  // namespace blobscope::arrays
