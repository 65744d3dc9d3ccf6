#include <nanobind/stl/optional.h>

#include "app/python/workspace.hpp"

namespace blobscope::python {
namespace {

EdgeColumn column_of(const Input& tensor) { return {tensor.data(), type_of(tensor), stride_of(tensor, 0)}; }

std::uint32_t label_graph(Workspace& workspace, const Input& sources, const Input& targets,
                          const std::optional<Input>& scores, std::optional<double> min_score,
                          bool remove_junctions, std::uint64_t min_size, const Output<std::int32_t>& labels,
                          const Output<bool>& kept) {
  const GraphJob job{.graph = {.nodes = static_cast<std::int64_t>(labels.size()),
                               .edges = static_cast<std::int64_t>(sources.size()),
                               .sources = column_of(sources),
                               .targets = column_of(targets),
                               .scores = scores ? column_of(*scores) : EdgeColumn{}},
                     .settings = {min_score, remove_junctions, min_size},
                     .labels = labels_in(labels),
                     .kept = reinterpret_cast<std::uint8_t*>(kept.data()),
                     .stream = workspace.stream()};
  return workspace.run([&] { return workspace.graph_labeler().label(job).components; });
}

void group(Workspace& workspace, const nb::ndarray<const std::int32_t, nb::c_contig>& labels,
           const std::optional<nb::ndarray<nb::ro, nb::c_contig>>& ids,
           const nb::ndarray<nb::c_contig>& members, const Output<std::int32_t>& offsets) {
  const GroupJob job{.labels = reinterpret_cast<const std::uint32_t*>(labels.data()),
                     .nodes = static_cast<std::int64_t>(labels.size()),
                     .components = static_cast<std::uint32_t>(offsets.size() - 1),
                     .ids = ids ? static_cast<const std::uint64_t*>(ids->data()) : nullptr,
                     .members = static_cast<std::uint64_t*>(members.data()),
                     .offsets = labels_in(offsets),
                     .stream = workspace.stream()};
  workspace.run([&] { workspace.graph_labeler().group(job); });
}

}  // namespace

void bind_graph(nb::module_& module) {
  using namespace nb::literals;
  module.def("label_graph", label_graph, "workspace"_a, "sources"_a, "targets"_a, "scores"_a.none(),
             "min_score"_a.none(), "remove_junctions"_a, "min_size"_a, "labels"_a.noconvert(),
             "kept"_a.noconvert());
  module.def("group", group, "workspace"_a, "labels"_a.noconvert(), "ids"_a.none(), "members"_a.noconvert(),
             "offsets"_a.noconvert());
}

}  // namespace blobscope::python
