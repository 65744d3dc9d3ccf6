#include "ui/model/dataset.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <tuple>
#include <utility>

namespace blobscope::ui {
namespace {

Summary summary_of(const ComponentTable& table, Shape shape) {
  Summary summary;
  for (const Component& component : table) {
    ++summary.by_size[std::bit_width(component.voxels) - 1];
    for (int axis = 0; axis < shape.dimensions(); ++axis) {
      summary.spans[axis] |= component.min[axis] == 0 && component.max[axis] == shape[axis] - 1;
    }
  }
  return summary;
}

}  // namespace

bool Dataset::is_binary() const {
  return image().channels() == 1 &&
         std::ranges::count_if(histogram.counts, [](auto count) { return count > 0; }) <= 2;
}

Dataset dataset_of(io::Source source, io::ReadOptions options) {
  Dataset dataset;
  dataset.colour = source.image->channels() >= 3;
  if (options.channel || options.time || options.series) {
    io::ReadOptions all_channels = options;
    all_channels.channel.reset();
    io::Description file = io::describe_image(source.path, all_channels);
    dataset.choices = std::move(file.choices);
    dataset.colour = file.channels >= 3;
  }
  dataset.pipeline = std::make_shared<Pipeline>(source.image, Use::repeatedly);
  dataset.grey = dataset.pipeline->grey();
  dataset.histogram = dataset.pipeline->histogram();
  dataset.otsu = otsu_minimum(dataset.histogram, dataset.grey->type());
  dataset.segmentation = dataset.pipeline->is_segmentation();
  dataset.column_sets = {columns_for(source.image->shape(), source.image->geometry),
                         slice_columns_for(source.image->shape(), source.image->geometry)};
  dataset.source = std::move(source);
  dataset.options = std::move(options);
  return dataset;
}

Labeling first_labeling(const Dataset& dataset, Settings wanted, const Progress& progress) {
  const bool range = wanted.join ? wanted.join == Join::range : !dataset.segmentation;
  if (range && !wanted.min && !wanted.max && wanted.refinement.edits.empty()) wanted.otsu = true;

  Labeling labeling = next_labeling(dataset, wanted, nullptr, progress);
  const Result& result = labeling.result;
  labeling.settings.otsu = false;
  labeling.settings.join = result.rule.join;
  labeling.settings.min = result.rule.min;
  labeling.settings.max = result.rule.max;
  labeling.settings.tolerances = result.rule.tolerances;
  labeling.settings.connectivity = result.connectivity;
  return labeling;
}

Labeling next_labeling(const Dataset& dataset, const Settings& settings, const Labeling* before,
                       const Progress& progress) {
  static std::atomic<std::uint64_t> serial = 0;
  Result result = dataset.pipeline->run(settings, progress);
  Colours colours = before ? inherit_colours(kin_of(&before->result, result), before->colours)
                           : inherit_colours(kin_of(nullptr, result), {});
  const Summary summary = summary_of(*result.table, dataset.shape());
  return {settings, std::move(result), std::move(colours), summary, ++serial};
}

bool same_components(const Settings& a, const Settings& b) {
  const auto rule = [](const Settings& of) {
    return std::tie(of.join, of.min, of.max, of.invert, of.two_sided, of.tolerances, of.connectivity);
  };
  return rule(a) == rule(b);
}

}  // namespace blobscope::ui
