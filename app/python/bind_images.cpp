#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "app/python/columns.hpp"
#include "app/python/workspace.hpp"
#include "engine/arrays/array_labeler.hpp"
#include "engine/arrays/regions.hpp"
#include "engine/pipeline/choices.hpp"

namespace blobscope::python {
namespace {

/// Returns the count, or for a batch an array of them.
nb::object label(Workspace& workspace, const Input& image, bool batch, bool channels,
                 const Settings& settings, const Geometry& geometry, const std::optional<Input>& intensity,
                 const Output<std::int32_t>& labels) {
  const auto work = [&] {
    arrays::ArrayJob job{.image = workspace.array(image, {batch, channels}),
                         .dimensions = dimensions_of(image, {batch, channels}),
                         .truth_values = image.dtype() == nb::dtype<bool>(),
                         .settings = settings,
                         .geometry = geometry,
                         .labels = labels_in(labels)};
    if (intensity) job.intensity = workspace.array(*intensity, {.batch = batch});
    return arrays::label_array(job, workspace.labeler());
  };
  const std::vector<std::uint32_t> counts = workspace.run(work, settings.threads);
  if (!batch) return nb::cast(counts.front());
  return to_numpy<std::int64_t>(std::vector<std::int64_t>(counts.begin(), counts.end()));
}

/// The labels' own values, which a column would round if they are large.
template <class T>
nb::object exactly(const std::vector<Value>& values) {
  return to_numpy<T>(std::vector<T>(values.begin(), values.end()));
}

nb::dict measure(Workspace& workspace, const Input& labels, const Settings& settings,
                 const Geometry& geometry, const std::vector<std::string>& names,
                 const std::optional<Input>& intensity, const Output<std::int32_t>& pieces) {
  const int dimensions = dimensions_of(labels, {});
  const std::set<Measure> measures = measures_named(names, intensity.has_value());
  const auto work = [&] {
    arrays::RegionJob job{.labels = workspace.array(labels),
                          .connectivity = connectivity_for(settings, dimensions),
                          .measures = measures,
                          .pieces = labels_in(pieces),
                          .geometry = geometry};
    if (intensity) job.intensity = workspace.array(*intensity);
    return arrays::measure_regions(job, workspace.labeler());
  };
  const arrays::Regions regions = workspace.run(work, settings.threads);
  const ImageView view = view_of(labels, {});
  nb::dict columns =
      to_columns(columns_for(view.shape, geometry, dimensions), measures, regions.measurements);
  columns["label"] = view.type == VoxelType::u64 ? exactly<std::uint64_t>(regions.values)
                                                 : exactly<std::int64_t>(regions.values);
  return columns;
}

}  // namespace

void bind_images(nb::module_& module) {
  using namespace nb::literals;
  module.def("label", label, "workspace"_a, "image"_a, "batch"_a, "channels"_a, "settings"_a, "geometry"_a,
             "intensity"_a.none(), "labels"_a.noconvert());
  module.def("measure", measure, "workspace"_a, "labels"_a, "settings"_a, "geometry"_a, "columns"_a,
             "intensity"_a.none(), "pieces"_a.noconvert());
}

}  // namespace blobscope::python
