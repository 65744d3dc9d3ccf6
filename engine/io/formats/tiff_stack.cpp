// Which pages of a TIFF are the slices of a volume, and how far apart its voxels are.

#include "engine/io/formats/tiff_stack.hpp"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "engine/io/support/bytes.hpp"
#include "engine/io/support/calibration.hpp"
#include "engine/io/support/text_header.hpp"

namespace blobscope::io {
namespace {

std::int64_t plane_count(const std::vector<PlaneAxis>& axes) {
  std::int64_t count = 1;
  for (const PlaneAxis& axis : axes) count = static_cast<std::int64_t>(product_of({count, axis.length}));
  return count;
}

std::vector<TiffPlane> planes_along(const std::vector<PlaneAxis>& axes, const TiffPages& file,
                                    Request& request) {
  const std::int64_t count = plane_count(axes);
  const TiffPage& first = file.pages.front();
  // Past 4 GB, ImageJ writes one directory and then every plane.
  const bool back_to_back = count > std::ssize(file.pages);
  if (back_to_back &&
      (!first.plain_start || first.plain_start + product_of({count, first.layout.plane_bytes()}) >
                                 std::filesystem::file_size(file.path))) {
    throw Error(std::format("the file is truncated: its description promises {} planes", count));
  }
  std::vector<TiffPlane> planes;
  for (const std::int64_t index : choose_planes(axes, request)) {
    const auto place = static_cast<std::size_t>(index);
    planes.push_back({file.path, back_to_back ? first : file.pages[place], back_to_back ? place : 0});
  }
  return planes;
}

void calibrate_as_imagej(Description& image, const TextHeader& header, const TiffPages& file,
                         std::size_t slices) {
  const std::string unit(header.text("unit"));
  if (unit.empty() || file.x_resolution <= 0) return;
  // ImageJ leaves out a spacing of 1.
  const double depth = std::abs(header.number<double>("spacing", 1));
  image.geometry.affine = diagonal_affine(
      {1 / file.x_resolution, 1 / (file.y_resolution > 0 ? file.y_resolution : file.x_resolution), depth});
  set_units(image, std::array{unit, std::string(header.text("yunit", unit)),
                              std::string(slices > 1 ? header.text("zunit", unit) : unit)});
  if (image.geometry.unit && slices > 1 && !header.has("spacing")) {
    image.notes.push_back(
        std::format("the file gives no distance between slices, which ImageJ takes for 1 {}",
                    printable(header.text("zunit", unit))));
  }
}

TiffStack imagej_stack_of(const TiffPages& file, Request& request) {
  TextHeader header;
  for (const auto line : split(file.description, "\n")) header.add(line, "=");
  const auto length = [&](std::string_view key) { return header.number<std::int64_t>(key, 1); };
  std::vector<PlaneAxis> axes{{'C', length("channels")}, {'Z', length("slices")}, {'T', length("frames")}};
  const std::int64_t images = std::max(length("images"), std::ssize(file.pages));
  if (plane_count(axes) == 1) axes = {{'Z', images}};
  if (plane_count(axes) < images) {
    throw Error(
        std::format("it has {} planes, and its description accounts for {}", images, plane_count(axes)));
  }
  TiffStack stack{planes_along(axes, file, request), {.format = "ImageJ TIFF"}};
  calibrate_as_imagej(stack.image, header, file, stack.planes.size());
  stack.image.marked_as_labels = file.description.find(tiff_labels_mark) != std::string::npos;
  // A straight-line calibration, which is also how ImageJ saves signed 16-bit values.
  if (header.text("cf") == "0" && header.number<double>("c1", 0) != 0) {
    stack.scaling = {header.number<double>("c1", 1), header.number<double>("c0", 0)};
  }
  return stack;
}

/// The axes in tifffile's JSON description, if it has one that accounts for the pages. Without their names,
/// the last is z and the others are time.
std::vector<PlaneAxis> array_axes_of(const TiffPages& file) try {
  if (!file.description.starts_with("{\"shape\"")) return {};
  const auto json = nlohmann::json::parse(file.description);
  auto shape = json.value("shape", std::vector<std::int64_t>{});
  const auto names = json.value("axes", std::string(shape.size(), 'Q'));
  const TiffLayout& layout = file.pages.front().layout;
  std::uint64_t in_page = 1;
  for (; !shape.empty() && in_page < product_of({layout.width, layout.height, layout.samples});
       shape.pop_back()) {
    in_page = product_of({static_cast<std::int64_t>(in_page), shape.back()});
  }
  std::vector<PlaneAxis> axes;
  for (std::size_t axis = shape.size(); axis-- > 0;) {
    if (shape[axis] == 1) continue;
    const char name = axis < names.size() ? names[axis] : 'Q';
    const bool z_is_free = axes.empty() && names.find('Z') == std::string::npos;
    axes.push_back({name == 'C' || name == 'Z' || name == 'T' ? name : z_is_free ? 'Z' : 'T', shape[axis]});
  }
  return plane_count(axes) >= std::ssize(file.pages) ? axes : std::vector<PlaneAxis>{};
} catch (const nlohmann::json::exception&) {
  // Some other program's words.
  return {};
}

/// Pages of one size and type are a series.
TiffStack plain_stack_of(const TiffPages& file, Request& request) {
  std::map<TiffLayout, std::size_t> index_of;
  std::vector<std::vector<TiffPlane>> series;
  for (const TiffPage& page : file.pages) {
    const auto [entry, is_new] = index_of.emplace(page.layout, series.size());
    if (is_new) series.emplace_back();
    series[entry->second].push_back({file.path, page});
  }
  const auto chosen = request.choose(ChoiceKind::series, std::ssize(series), [&](std::size_t index) {
    const TiffLayout& layout = series[index].front().page.layout;
    return std::format("{}x{}x{}, {}-bit", layout.width, layout.height, series[index].size(), layout.bits);
  });
  return {std::move(series[static_cast<std::size_t>(chosen)])};
}

}  // namespace

TiffPages::TiffPages(const std::filesystem::path& file_path) : path(file_path) {
  const TiffFile tiff(path);
  description = tiff.field<const char*>(TIFFTAG_IMAGEDESCRIPTION, "");
  x_resolution = tiff.field<float>(TIFFTAG_XRESOLUTION);
  y_resolution = tiff.field<float>(TIFFTAG_YRESOLUTION);
  while (true) {
    const auto kind = tiff.field<std::uint32_t>(TIFFTAG_SUBFILETYPE);
    if (pages.empty() || (kind & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) == 0)
      pages.push_back(page_of(tiff));
    if (TIFFLastDirectory(tiff.get())) break;
    tiff.check(TIFFReadDirectory(tiff.get()) == 1);
  }
}

std::vector<std::int64_t> choose_planes(const std::vector<PlaneAxis>& axes, Request& request,
                                        const Request::Namer& channel_name) {
  std::map<char, std::int64_t> length{{'C', 1}, {'Z', 1}, {'T', 1}};
  for (const PlaneAxis& axis : axes) length[axis.name] *= axis.length;
  // With one channel here, the choice is left to the colours of a page.
  const auto channel = length['C'] > 1 ? request.choose(ChoiceKind::channel, length['C'], channel_name) : 0;
  const auto time = request.choose(ChoiceKind::time, length['T']);
  std::vector<std::int64_t> planes;
  for (std::int64_t z = 0; z < length['Z']; ++z) {
    std::int64_t rest_of_channel = channel;
    std::int64_t rest_of_z = z;
    std::int64_t rest_of_time = time;
    std::int64_t& plane = planes.emplace_back(0);
    for (std::int64_t step = 1; const PlaneAxis& axis : axes) {
      auto& rest = axis.name == 'C' ? rest_of_channel : axis.name == 'Z' ? rest_of_z : rest_of_time;
      plane += rest % axis.length * step;
      rest /= axis.length;
      step *= axis.length;
    }
  }
  return planes;
}

TiffStack stack_of(const TiffPages& file, Request& request) {
  if (file.description.starts_with("ImageJ=")) return imagej_stack_of(file, request);
  const auto axes = array_axes_of(file);
  return axes.empty() ? plain_stack_of(file, request) : TiffStack{planes_along(axes, file, request)};
}

}  // namespace blobscope::io
