#include "app/cli/report.hpp"

#include <format>
#include <nlohmann/json.hpp>
#include <numeric>

#include "engine/core/orientation.hpp"
#include "engine/io/support/text.hpp"
#include "engine/measure/slices.hpp"

namespace blobscope::cli {
namespace {

using Json = nlohmann::ordered_json;

/// The entries for the axes that the image has, x first.
template <class T>
std::vector<T> per_axis(const std::array<T, 3>& values, Shape shape) {
  return {values.begin(), values.begin() + shape.dimensions()};
}

std::vector<std::int64_t> lengths_of(Shape shape) {
  return per_axis(std::array{shape.x, shape.y, shape.z}, shape);
}

template <class T>
std::string crossed(const std::vector<T>& values) {
  std::vector<std::string> texts;
  texts.reserve(values.size());
  for (const T value : values) {
    // Files mostly hold single precision, whose last digits are noise.
    texts.push_back(std::is_integral_v<T> ? std::format("{}", value)
                                          : std::format("{:.6g}", static_cast<double>(value)));
  }
  return io::join(texts, " x ");
}

/// A volume, or in 2D an area.
double calibrated_size(const Image& image, const Result& result) {
  return static_cast<double>(result.voxels) * image.geometry.voxel_size(dimensions_of(result.connectivity));
}

Json unit_of(const Geometry& geometry) { return geometry.unit ? Json(name_of(*geometry.unit)) : Json(); }

std::uint64_t grouped_nodes(const GraphResult& result) {
  return std::reduce(result.sizes.begin(), result.sizes.end(), std::uint64_t{0});
}

/// File names need not be UTF-8.
std::string one_line(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

}  // namespace

std::string text_report(const io::Source& source, const Result& result) {
  const Image& image = *source.image;
  const int dimensions = dimensions_of(result.connectivity);
  const auto unit = image.geometry.unit;
  return std::format(
      "{}: {} component{}, {} {}{}, {:.3g}% of the image ({}; connectivity {}{}; {})",
      io::printable(source.path.string()), result.count(), result.count() == 1 ? "" : "s", result.voxels,
      dimensions == 3 ? "voxels" : "pixels",
      unit ? std::format(" = {:.10g} {}{}", calibrated_size(image, result), name_of(*unit), dimensions) : "",
      100 * result.foreground_fraction(), describe(result.rule), static_cast<int>(result.connectivity),
      result.slices ? " in each slice" : "", name_of(result.device()));
}

std::string json_report(const io::Source& source, const Result& result, const Destination& written) {
  const Image& image = *source.image;
  Json json;
  json["file"] = source.path.string();
  json["components"] = result.count();
  if (result.slices) json["components_by_slice"] = counts_by_slice(result);
  json["voxels"] = result.voxels;
  json["volume"] = image.geometry.unit ? Json(calibrated_size(image, result)) : Json();
  json["unit"] = unit_of(image.geometry);
  json["shape"] = lengths_of(image.shape());
  json["connectivity"] = static_cast<int>(result.connectivity);
  json["device"] = name_of(result.device());
  json["streamed"] = result.stored_table != nullptr;
  json["rule"] = describe(result.rule);
  json["foreground_fraction"] = result.foreground_fraction();
  json["labeling_ms"] = result.elapsed.count();
  json["notes"] = source.notes;
  if (!written.labels.empty()) json["labels_file"] = written.labels.string();
  if (!written.mask.empty()) json["mask_file"] = written.mask.string();
  return one_line(json);
}

std::string text_report(const std::filesystem::path& path, const io::Description& image) {
  const Geometry& geometry = image.geometry;
  std::string text = io::printable(path.string());
  const auto add = [&](std::string_view name, std::string_view value) {
    text += std::format("\n  {:<13}{}", name, value);
  };
  add("format", image.format);
  add("shape", crossed(lengths_of(image.shape)));
  add("type", std::format("{}{}{}", name_of(image.type), image.channels == 3 ? ", colour" : "",
                          image.marked_as_labels ? ", labels" : ""));
  const auto spacing = per_axis(geometry.spacing(), image.shape);
  add("spacing",
      geometry.unit ? std::format("{} {}", crossed(spacing), name_of(*geometry.unit)) : "uncalibrated");
  add("orientation", geometry.anatomical ? orientation_of(geometry) : "not anatomical");
  for (const io::Choice& choice : image.choices) {
    add(std::format("--{}", name_of(choice.kind)),
        choice.names.empty() ? "reads the images as one volume; --each labels them one by one"
                             : std::format("one of {}", choice.names.size()));
    for (std::size_t index = 0; const auto& name : choice.names)
      add("", std::format("{}: {}", index++, name));
  }
  for (const auto& note : image.notes) add("note", note);
  return text;
}

std::string json_report(const std::filesystem::path& path, const io::Description& image) {
  const Geometry& geometry = image.geometry;
  Json json;
  json["file"] = path.string();
  json["format"] = image.format;
  json["shape"] = lengths_of(image.shape);
  json["type"] = name_of(image.type);
  json["channels"] = image.channels;
  json["labels"] = image.marked_as_labels;
  json["spacing"] = geometry.unit ? Json(per_axis(geometry.spacing(), image.shape)) : Json();
  json["unit"] = unit_of(geometry);
  json["orientation"] = geometry.anatomical ? Json(orientation_of(geometry)) : Json();
  json["affine"] = geometry.unit ? Json(geometry.affine) : Json();
  json["choices"] = Json::object();
  for (const io::Choice& choice : image.choices) json["choices"][name_of(choice.kind)] = choice.names;
  json["notes"] = image.notes;
  return one_line(json);
}

std::string text_report(const std::filesystem::path& path, const EdgeList& graph, const GraphResult& result) {
  return std::format("{}: {} component{}, with {} of {} nodes; {} of {} edges kept ({})",
                     io::printable(path.string()), result.count(), result.count() == 1 ? "" : "s",
                     grouped_nodes(result), graph.nodes(), result.kept_edges, graph.edges(),
                     name_of(result.device));
}

std::string json_report(const std::filesystem::path& path, const EdgeList& graph, const GraphResult& result) {
  Json json;
  json["file"] = path.string();
  json["nodes"] = graph.nodes();
  json["edges"] = result.kept_edges;
  json["components"] = result.count();
  json["edges_read"] = graph.edges();
  json["grouped_nodes"] = grouped_nodes(result);
  json["scored"] = !graph.scores.empty();
  json["device"] = name_of(result.device);
  json["labeling_ms"] = result.elapsed.count();
  return one_line(json);
}

}  // namespace blobscope::cli
