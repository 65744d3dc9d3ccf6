#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>

#include <algorithm>
#include <format>

#include "app/python/workspace.hpp"

namespace blobscope::python {
namespace {

/// The engine names the command line's options: "--two-sided" is `two_sided` here.
std::string with_keywords(std::string message) {
  for (const Join join : {Join::range, Join::equal, Join::difference, Join::color}) {
    const std::string option = std::format("--join {}", name_of(join));
    if (const auto at = message.find(option); at != std::string::npos) {
      message.replace(at, option.size(), std::format("join='{}'", name_of(join)));
    }
  }
  for (std::size_t at = 0; (at = message.find("--", at)) != std::string::npos;) {
    const auto name = message.erase(at, 2).begin() + static_cast<std::ptrdiff_t>(at);
    std::replace(name, std::find(name, message.end(), ' '), '-', '_');
  }
  return message;
}

void raise_in_python(const std::exception_ptr& thrown, void*) {
  try {
    std::rethrow_exception(thrown);
  } catch (const UsageError& error) {
    PyErr_SetString(PyExc_ValueError, with_keywords(error.what()).c_str());
  } catch (const DeviceFull& error) {
    PyErr_SetString(PyExc_MemoryError, error.what());
  } catch (const Error& error) {
    const bool memory = std::string_view(error.what()).starts_with("not enough memory");
    PyErr_SetString(memory ? PyExc_MemoryError : PyExc_RuntimeError, error.what());
  }
}

}  // namespace
}  // namespace blobscope::python

NB_MODULE(_engine, module) {
  using namespace blobscope;
  using namespace blobscope::python;
  // A daemon thread may still hold a workspace when Python exits.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(raise_in_python);
  module.attr("version") = BLOBSCOPE_VERSION;
  module.def(
      "gpu_status", [] { return std::pair(gpu_status().usable, gpu_status().description); },
      nb::call_guard<nb::gil_scoped_release>());
  module.def("card_count", arrays::card_count, nb::call_guard<nb::gil_scoped_release>());
  nb::class_<Workspace>(module, "Workspace")
      .def(nb::init<std::optional<int>>(), nb::arg("card").none())
      .def_rw("stream", &Workspace::stream_handle);
  bind_settings(module);
  bind_images(module);
  bind_graph(module);
  bind_blocks(module);
  bind_otsu(module);
}
