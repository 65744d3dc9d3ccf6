#pragma once

#include <nanobind/nanobind.h>

#include <cstdint>
#include <variant>

#include "engine/core/rule.hpp"

namespace blobscope::python {

namespace nb = nanobind;

/// A Python int or float, exactly.
using Number = std::variant<std::int64_t, std::uint64_t, double>;

Value value_of(const Number& number);
Number number_of(Value value);

void bind_settings(nb::module_& module);
void bind_images(nb::module_& module);
void bind_graph(nb::module_& module);
void bind_blocks(nb::module_& module);
void bind_otsu(nb::module_& module);

}  // namespace blobscope::python
