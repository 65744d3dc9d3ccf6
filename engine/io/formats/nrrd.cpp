// NRRD, with its voxels after the header or in a file of their own.

#include <algorithm>
#include <cmath>

#include "engine/io/support/bytes.hpp"
#include "engine/io/support/calibration.hpp"
#include "engine/io/support/data_file.hpp"
#include "engine/io/support/stream_reader.hpp"

namespace blobscope::io {
namespace {

namespace fs = std::filesystem;

bool is_nrrd(std::string_view head) { return head.starts_with("NRRD000"); }

bool is_among(std::string_view word, std::string_view words) {
  return std::ranges::count(split(words, ","), word) > 0;
}

VoxelType type_named(const std::string& name) {
  // In the order of `all_voxel_types`.
  constexpr std::array other_names{"uchar,unsigned char",
                                   "signed char",
                                   "ushort,unsigned short,unsigned short int",
                                   "short,short int,signed short,signed short int",
                                   "uint,unsigned int",
                                   "int,signed int",
                                   "ulonglong,unsigned long long,unsigned long long int",
                                   "longlong,long long,long long int,signed long long,signed long long int",
                                   "float",
                                   "double"};
  for (const VoxelType type : all_voxel_types) {
    if (is_among(name, std::format("{0},{0}_t,{1}", name_of(type),
                                   other_names.at(static_cast<std::size_t>(type))))) {
      return type;
    }
  }
  throw Error(std::format("NRRD type '{}' cannot be read", printable(name)));
}

struct Axis {
  std::int64_t length = 1;
  std::string kind{};
  bool spatial = true;
  std::optional<Point> direction{};
  double spacing = std::nan("");
  std::string unit{};
};

Point point_in(std::string_view text, std::string_view field) {
  auto numbers = numbers_in<double>(text, field, "(, ");
  numbers.resize(3);
  return {numbers[0], numbers[1], numbers[2]};
}

/// The texts between quotes.
std::vector<std::string> quoted_in(std::string_view text) {
  std::vector<std::string> found;
  for (auto open = text.find('"'); open != std::string_view::npos;) {
    const auto close = text.find('"', open + 1);
    if (close == std::string_view::npos) break;
    found.emplace_back(text.substr(open + 1, close - open - 1));
    open = text.find('"', close + 1);
  }
  return found;
}

void add_directions(std::vector<Axis>& axes, std::string_view text) {
  for (Axis& axis : axes) {
    const bool none = lower_case(text.substr(0, 4)) == "none";
    const auto end = none ? 3 : text.find(')');
    if (end == std::string_view::npos)
      throw Error("the header's space directions need a vector for each axis");
    if (!none) axis.direction = point_in(text.substr(0, end), "space directions");
    axis.spatial = !none && axis.kind != "time";
    text = trim(text.substr(end + 1));
  }
}

std::vector<Axis> axes_of(const TextHeader& header) {
  const auto count = number_in<std::size_t>(header.required("dimension"), "dimension");
  if (count < 1 || count > 5) throw Error(std::format("the header claims {} dimensions", count));
  const auto kinds = split(header.text("kinds"));
  const auto units = quoted_in(header.text("units"));
  const auto spacings = split(header.text("spacings"));
  std::vector<Axis> axes;
  for (const auto length : header.numbers<std::int64_t>("sizes", count)) {
    const std::size_t index = axes.size();
    Axis& axis = axes.emplace_back(length);
    if (index < kinds.size()) axis.kind = lower_case(kinds[index]);
    if (index < units.size()) axis.unit = units[index];
    axis.spatial = axis.kind.empty() || is_among(axis.kind, "domain,space,???,none");
    if (index < spacings.size()) axis.spacing = number_in<double>(spacings[index], "spacings");
  }
  if (header.has("space directions")) add_directions(axes, header.text("space directions"));
  return axes;
}

void place(Description& image, const TextHeader& header, const std::vector<Axis>& axes) {
  Geometry& geometry = image.geometry;
  auto units = quoted_in(header.text("space units"));
  for (std::size_t index = 0; index < axes.size(); ++index) {
    const Axis& axis = axes[index];
    if (axis.direction) {
      set_column(geometry.affine, index, *axis.direction);
    } else if (!std::isnan(axis.spacing)) {
      geometry.affine[index][index] = axis.spacing;
      units.push_back(axis.unit);
    } else if (axis.length > 1) {
      geometry = {};
      return;
    }
  }
  // A picture's third axis must stay clear of the other two.
  if (axes.size() < 3) set_column(geometry.affine, 2, {});
  if (header.has("space origin")) {
    const auto origin = header.text("space origin");
    set_column(geometry.affine, 3, point_in(origin.substr(0, origin.find(')')), "space origin"));
  }
  std::string space = lower_case(header.text("space"));
  if (space.size() > 4) {
    const auto words = split(space, "-");
    space = words.size() < 3 ? "" : std::string{words[0][0], words[1][0], words[2][0]};
  }
  geometry.anatomical = is_among(space.substr(0, 3), "ras,las,lps");
  for (std::size_t row = 0; row < 2 && geometry.anatomical; ++row) {
    if (space[row] == "ra"[row]) continue;
    for (double& entry : geometry.affine[row]) entry = 0 - entry;
  }
  const bool named = std::ranges::any_of(units, [](const std::string& unit) { return !unit.empty(); });
  named ? set_units(image, units) : assume_millimetres(image);
}

DataFile data_of(const fs::path& path, const TextHeader& header, std::uint64_t header_end) {
  DataFile data =
      header.has("data file") ? data_file_named(path, header.text("data file")) : DataFile{path, header_end};
  if (auto lines = header.number<std::int64_t>("line skip", 0); lines > 0) {
    data.offset = read_header_lines(data.path, [&](std::string_view) { return --lines > 0; }, data.offset);
  }
  const auto encoding = lower_case(header.required("encoding"));
  data.is_text = is_among(encoding, "ascii,text,txt");
  if (is_among(encoding, "gzip,gz")) {
    data.packing = Packing::gzip;
  } else if (encoding != "raw" && !data.is_text) {
    throw Error(
        std::format("NRRD encoding '{}' cannot be read: only raw, gzip and ascii can", printable(encoding)));
  }
  data.skip = header.number<std::int64_t>("byte skip", 0);
  return data;
}

std::unique_ptr<Reader> open_nrrd(const fs::path& path, Request& request) {
  TextHeader header;
  Description image;
  bool started = false;
  const auto header_end = read_header_lines(path, [&](std::string_view line) {
    if (!std::exchange(started, true) && !is_nrrd(line)) throw Error("not a NRRD file");
    const auto colon = line.find(':');
    const bool is_pair = colon != std::string_view::npos && line.substr(colon).starts_with(":=");
    // 3D Slicer describes a segmentation's segments in pairs.
    if (is_pair && line.starts_with("Segment")) image.marked_as_labels = true;
    if (!is_pair && !line.starts_with('#')) header.add(line, ":");
    return !line.empty();
  });

  StreamLayout layout{.type = type_named(lower_case(header.required("type")))};
  auto axes = axes_of(header);
  if (axes.size() > 1 && !axes.front().spatial) {
    const Axis first = axes.front();
    axes.erase(axes.begin());
    // ITK writes colour as a vector too.
    const bool colour = is_among(first.kind, "rgb-color,rgba-color,3-color,4-color") ||
                        (first.kind == "vector" && layout.type == VoxelType::u8 && !image.marked_as_labels);
    choose_samples(image, layout, first.length, colour, request,
                   first.kind == "time" ? ChoiceKind::time : ChoiceKind::channel);
  }
  if (axes.size() == 4 || (axes.size() > 1 && !axes.back().spatial)) {
    const bool in_time = axes.back().spatial || is_among(axes.back().kind, "time,list,domain");
    const auto kind = in_time ? ChoiceKind::time : ChoiceKind::channel;
    if (request.was_asked(kind)) throw Error("a NRRD with two axes of one kind cannot be read");
    layout.volumes = axes.back().length;
    layout.volume = request.choose(kind, layout.volumes);
    axes.pop_back();
  }
  if (axes.size() > 3 || !std::ranges::all_of(axes, &Axis::spatial)) {
    throw Error("a NRRD can be read only if its one to three axes in space follow each other");
  }
  const auto length = [&](std::size_t axis) { return axis < axes.size() ? axes[axis].length : 1; };
  image.shape = {length(0), length(1), length(2)};
  place(image, header, axes);

  const DataFile data = data_of(path, header, header_end);
  if (!data.is_text && size_of(layout.type) > 1) {
    const auto order = lower_case(header.required("endian"));
    if (!is_among(order, "little,big")) throw Error("the header's endian is neither little nor big");
    layout.big_endian = order == "big";
  }
  return read_data_file(std::move(image), layout, data, request);
}

}  // namespace

extern const Format nrrd_format{"NRRD", ".seg.nrrd .nrrd .nhdr", is_nrrd, open_nrrd};

}  // namespace blobscope::io
