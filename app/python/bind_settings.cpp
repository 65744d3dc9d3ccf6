#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <cmath>
#include <format>

#include "app/python/bindings.hpp"
#include "engine/core/error.hpp"
#include "engine/pipeline/settings.hpp"

namespace blobscope::python {
namespace {

using Bound = std::optional<Number>;

std::optional<Value> limit_of(const Bound& bound) {
  return bound ? std::optional(value_of(*bound)) : std::nullopt;
}

template <class Choices>
auto one_of(std::string_view keyword, std::string_view name, const Choices& choices) {
  std::string names;
  for (const auto choice : choices) {
    if (name_of(choice) == name) return choice;
    names += std::format("{}'{}'", names.empty() ? "" : ", ", name_of(choice));
  }
  throw UsageError(std::format("{} is one of {}, not '{}'", keyword, names, name));
}

/// Both lists are x first.
Geometry geometry_of(const std::vector<double>& spacing, const std::string& unit,
                     const std::vector<double>& origin) {
  Geometry geometry{.unit = one_of("unit", unit, std::array{Unit::m, Unit::mm, Unit::um, Unit::nm})};
  for (std::size_t axis = 0; axis < spacing.size(); ++axis) geometry.affine.at(axis)[axis] = spacing[axis];
  for (std::size_t axis = 0; axis < origin.size(); ++axis) geometry.affine.at(axis)[3] = origin[axis];
  return geometry;
}

void set_join(Settings& settings, const std::string& name) {
  settings.join = one_of("join", name == "colour" ? "color" : name,
                         std::array{Join::range, Join::equal, Join::difference, Join::color});
}

void set_tolerance(Settings& settings, const std::vector<std::pair<Number, Number>>& tolerances) {
  for (const auto& [lower, upper] : tolerances) {
    settings.tolerances.push_back({value_of(lower), value_of(upper)});
  }
}

void set_where(Settings& settings, const std::vector<std::tuple<std::string, Bound, Bound>>& ranges) {
  for (const auto& [column, min, max] : ranges) {
    settings.refinement.ranges.push_back({column, limit_of(min), limit_of(max)});
  }
}

}  // namespace

Value value_of(const Number& number) {
  return std::visit([](auto value) { return static_cast<Value>(value); }, number);
}

Number number_of(Value value) {
  if (value != std::floor(value) || value < -0x1p63L || value >= 0x1p64L) return static_cast<double>(value);
  return value < 0 ? Number(static_cast<std::int64_t>(value)) : Number(static_cast<std::uint64_t>(value));
}

void bind_settings(nb::module_& module) {
  nb::class_<Geometry>(module, "Geometry").def(nb::init<>());
  module.def("calibrated", geometry_of);
  // Each keyword has a method of its name.
  nb::class_<Settings>(module, "Settings")
      .def(nb::init<>())
      .def("min", [](Settings& settings, const Number& value) { settings.min = value_of(value); })
      .def("max", [](Settings& settings, const Number& value) { settings.max = value_of(value); })
      .def("otsu", [](Settings& settings, bool on) { settings.otsu = on; })
      .def("invert", [](Settings& settings, bool on) { settings.invert = on; })
      .def("two_sided", [](Settings& settings, bool on) { settings.two_sided = on; })
      .def("join", set_join)
      .def("tolerance", set_tolerance)
      .def("connectivity", [](Settings& settings, int count) { settings.connectivity = Connectivity{count}; })
      .def("min_size", [](Settings& settings, std::uint64_t size) { settings.filters.min_size = size; })
      .def("max_size", [](Settings& settings, std::uint64_t size) { settings.filters.max_size = size; })
      .def("largest", [](Settings& settings, std::uint64_t count) { settings.filters.largest = count; })
      .def("exclude_border", [](Settings& settings, bool on) { settings.filters.exclude_border = on; })
      .def("per_class", [](Settings& settings, bool on) { settings.refinement.per_class = on; })
      .def("where", set_where)
      .def("threads", [](Settings& settings, int count) { settings.threads = count; });
}

}  // namespace blobscope::python
