#include "app/cli/option_values.hpp"
#include "engine/io/read.hpp"
#include "tests/fuzz/targets.hpp"

namespace blobscope::fuzz {

void read_options(std::string_view text) {
  // A message may repeat what the user typed.
  if (text.find('\x1b') != std::string_view::npos) return;
  io::ReadOptions reading{.raw = io::RawLayout{{4, 3, 2}}};
  for (const auto line : io::split(text, "\n")) {
    const auto name = line.substr(0, line.find(' '));
    const auto value = line.substr(std::min(name.size() + 1, line.size()));
    if (name == "--min") parse_value(value);
    if (name == "--where") range_in(value);
    if (name == "--tolerance") validate({.join = Join::difference, .tolerances = tolerances_in(value)}, 3);
    if (name == "--memory") size_in(value);
    if (name == "--spacing") reading.spacing = spacing_in(value);
    if (name == "--unit") reading.unit = unit_in(value);
    if (name == "--channel") reading.channel = whole_number<int>(value);
    if (name == "--raw-shape") reading.raw->shape = shape_in(value);
    if (name == "--raw-offset") reading.raw->offset = whole_number<std::uint64_t>(value);
    if (name == "--raw-type") {
      reading.raw->type = one_of(value, all_voxel_types, [](VoxelType type) { return name_of(type); });
    }
  }
  io::read_image(save("a.raw", std::string(24, 'v')), reading);
}

}  // namespace blobscope::fuzz
