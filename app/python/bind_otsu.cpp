// Otsu's threshold of an image that comes in blocks.

#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include "app/python/workspace.hpp"

namespace blobscope::python {
namespace {

/// A ValueSpan.
using Span = std::tuple<Number, Number, bool>;

Span to_python(const ValueSpan& span) {
  return {number_of(span.min), number_of(span.max), span.whole_numbers};
}

ValueSpan from_python(const Span& span) {
  return {value_of(std::get<0>(span)), value_of(std::get<1>(span)), std::get<2>(span)};
}

arrays::Array grey_of(const Input& block, bool channels) {
  return arrays::Array(view_of(block, {.channels = channels})).grey();
}

Span block_span(Workspace& workspace, const Input& block, bool channels, int threads) {
  return to_python(workspace.run([&] { return grey_of(block, channels).span(); }, threads));
}

Span whole_span(const std::vector<Span>& spans) {
  ValueSpan all;
  for (const Span& span : spans) all.add(from_python(span));
  return to_python(all);
}

nb::object block_counts(Workspace& workspace, const Input& block, bool channels, int threads,
                        const Span& span) {
  Histogram histogram = bins_for(from_python(span));
  workspace.run([&] { grey_of(block, channels).count_values(histogram); }, threads);
  return to_numpy<std::uint64_t>(std::move(histogram.counts));
}

/// `sample` is any block of the image.
Number whole_otsu_minimum(const Input& sample, bool channels, const Span& span,
                          const nb::ndarray<const std::uint64_t, nb::c_contig>& counts) {
  Histogram histogram = bins_for(from_python(span));
  histogram.counts.assign(counts.data(), counts.data() + counts.size());
  return number_of(otsu_minimum(histogram, grey_of(sample, channels).view().type));
}

}  // namespace

void bind_otsu(nb::module_& module) {
  module.def("block_span", block_span);
  module.def("whole_span", whole_span);
  module.def("block_counts", block_counts);
  module.def("otsu_minimum", whole_otsu_minimum);
}

}  // namespace blobscope::python
