#include "app/cli/options.hpp"

#include <CLI/CLI.hpp>
#include <cmath>
#include <format>

#include "app/cli/option_values.hpp"

namespace blobscope {
namespace {

/// Adds options under one heading of the help.
class Group {
 public:
  Group(CLI::App& app, std::string heading) : app_(app), heading_(std::move(heading)) {}

  CLI::Option* flag(const std::string& name, bool& target, const std::string& help) {
    return app_.add_flag(name, target, help)->group(heading_);
  }

  /// `take` gets the option's text, and throws Error if it is wrong.
  CLI::Option* option(const std::string& name, const std::string& placeholder, const std::string& help,
                      std::function<void(std::string_view)> take) {
    const auto checked = [name, take = std::move(take)](const std::string& text) {
      try {
        take(text);
      } catch (const Error& error) {
        throw CLI::ValidationError(name, error.what());
      }
    };
    return app_.add_option_function<std::string>(name, checked, help)
        ->type_name(placeholder)
        ->group(heading_);
  }

 private:
  CLI::App& app_;
  std::string heading_;
};

constexpr auto own_name = [](auto value) { return name_of(value); };

template <class Values>
std::string names_of(const Values& values) {
  std::vector<std::string> names;
  names.reserve(std::size(values));
  for (const auto& value : values) names.emplace_back(name_of(value));
  return io::join(names, ", ");
}

void add_rule_options(CLI::App& app, Settings& settings) {
  Group group(app, "Rule");
  group.option("--min", "V", "Keep values of at least V",
               [&](auto text) { settings.min = parse_value(text); });
  group.option("--max", "V", "Keep values of at most V",
               [&](auto text) { settings.max = parse_value(text); });
  group.flag("--otsu", settings.otsu, "Keep values above Otsu's threshold");
  group.flag("--invert", settings.invert, "Swap foreground and background");
  group.flag("--two-sided", settings.two_sided, "With --min V, also keep values <= -V; the signs never join");
  group.option("--join", "RULE", "When neighbours join: range, equal, difference or color", [&](auto text) {
    const std::array joins{Join::range, Join::equal, Join::difference, Join::color};
    settings.join = io::lower_case(text) == "colour" ? Join::color : one_of(text, joins, own_name);
  });
  group.option("--tolerance", "T[,T...]", "One, or one a channel; for difference, T may be LO:HI",
               [&](auto text) { settings.tolerances = tolerances_in(text); });
  group.flag("--slices", settings.slices, "Label each slice of a volume as a 2D image, from 1");
  group.option("--connectivity", "N", "4 or 8 in 2D; 6, 18 or 26 in 3D (default: 8 or 26)", [&](auto text) {
    using enum Connectivity;
    settings.connectivity = one_of(text, std::array{c4, c8, c6, c18, c26},
                                   [](Connectivity each) { return std::to_string(static_cast<int>(each)); });
  });
}

void add_filter_options(CLI::App& app, Filters& filters, Refinement& refinement) {
  Group group(app, "Filters");
  group.option("--min-size", "VOXELS", "Drop smaller components",
               [&](auto text) { filters.min_size = whole_number<std::uint64_t>(text); });
  group.option("--max-size", "VOXELS", "Drop larger components",
               [&](auto text) { filters.max_size = whole_number<std::uint64_t>(text); });
  group.flag("--exclude-border", filters.exclude_border, "Drop components that touch the image's border");
  group.option("--largest", "K", "Of the rest, keep the K largest",
               [&](auto text) { filters.largest = whole_number<std::uint64_t>(text, 1); });
  group.flag("--per-class", refinement.per_class, "Keep the largest of each value of a label map")
      ->needs("--largest");
  group
      .option("--where", "COLUMN=LO:HI",
              "Keep a range of a table column; either end may be left out; repeatable",
              [&](auto text) { refinement.ranges.push_back(range_in(text)); })
      ->trigger_on_parse();
}

void add_raw_options(CLI::App& app, std::optional<io::RawLayout>& layout) {
  Group group(app, "Raw voxels");
  const auto raw = [&layout]() -> io::RawLayout& { return layout ? *layout : layout.emplace(); };
  auto* shape = group.option("--raw-shape", "X,Y[,Z]", "Read the file as bare voxels, x fastest",
                             [raw](auto text) { raw().shape = shape_in(text); });
  auto* type = group.option("--raw-type", "TYPE", "uint8, int16, float32 and so on",
                            [raw](auto text) { raw().type = one_of(text, all_voxel_types, own_name); });
  auto* order = group.option("--raw-endian", "ORDER", "little (default) or big", [raw](auto text) {
    raw().big_endian = one_of(text, std::array{false, true}, [](bool big) { return big ? "big" : "little"; });
  });
  auto* offset = group.option("--raw-offset", "BYTES", "Skip this much before the voxels",
                              [raw](auto text) { raw().offset = whole_number<std::uint64_t>(text); });
  shape->needs(type);
  for (auto* option : {type, order, offset}) option->needs(shape);
}

Group add_hardware_options(CLI::App& app, std::optional<Device>& chosen, int& threads) {
  Group group(app, "Hardware");
  group.option("--device", "DEVICE", "auto (default), cpu or cuda", [&](auto text) {
    chosen = one_of(text, std::array<std::optional<Device>, 3>{std::nullopt, Device::cpu, Device::cuda},
                    [](auto device) { return device ? name_of(*device) : "auto"; });
  });
  group.option("--threads", "N", "CPU threads (default: one for each core)",
               [&](auto text) { threads = whole_number<int>(text); });
  return group;
}

}  // namespace

void add_label_options(CLI::App& app, Settings& settings) {
  add_rule_options(app, settings);
  add_filter_options(app, settings.filters, settings.refinement);
  Group group = add_hardware_options(app, settings.device, settings.threads);
  group.option("--algorithm", "NAME",
               "runs (default), or a published one: " + names_of(all_algorithms().subspan(1)),
               [&](auto text) { settings.algorithm = one_of(text, all_algorithms(), own_name); });
}

void add_graph_options(CLI::App& app, GraphOptions& options) {
  GraphSettings& settings = options.settings;
  Group group(app, "Steps");
  group.option("--min-score", "S", "Keep the edges that score at least S", [&](auto text) {
    settings.min_score = io::to_number<double>(text);
    if (!settings.min_score || std::isnan(*settings.min_score)) {
      throw UsageError(std::format("'{}' is not a number such as 0.5", io::printable(text)));
    }
  });
  group.flag("--remove-junctions", settings.remove_junctions,
             "Of several edges into a node, or out of it, keep only the best");
  group.option("--min-size", "N", "Drop the components with fewer nodes",
               [&](auto text) { settings.min_size = whole_number<std::uint64_t>(text); });
  add_hardware_options(app, options.device, options.threads);
}

void add_memory_option(CLI::App& app, std::optional<std::uint64_t>& bytes) {
  Group(app, "Hardware")
      .option("--memory", "SIZE", "Stay within this much memory, such as 512M or 8G",
              [&](auto text) { bytes = size_in(text); });
}

void add_measure_options(CLI::App& app, MeasureOptions& options) {
  Group group(app, "Measures");
  group.option("--columns", "NAME[,NAME...]", "More columns: " + names_of(optional_measures()),
               [&](auto text) {
                 for (const auto name : io::split(text, ",; "))
                   options.measures.insert(one_of(name, optional_measures(), own_name));
               });
  auto* image = group.option("--intensity", "IMAGE", "Measure values in this image instead of the input",
                             [&](auto text) {
                               if (text.empty()) throw UsageError("the name is empty");
                               options.intensity = text;
                               options.measures.insert(Measure::intensity);
                             });
  for (const auto& [name, answer] : {std::pair{"channel", &options.reading.channel},
                                     {"time", &options.reading.time},
                                     {"series", &options.reading.series}}) {
    group
        .option(std::format("--intensity-{}", name), "N", std::format("As --{}, for that image", name),
                [answer](auto text) { *answer = whole_number<int>(text); })
        ->needs(image);
  }
}

void add_read_options(CLI::App& app, io::ReadOptions& options) {
  Group group(app, "Input");
  group.option("--channel", "C", "The channel, counted from 0; in a colour image, 0 is red",
               [&](auto text) { options.channel = whole_number<int>(text); });
  group.option("--time", "T", "The time point, counted from 0",
               [&](auto text) { options.time = whole_number<int>(text); });
  group.option("--series", "S", "The series, counted from 0",
               [&](auto text) { options.series = whole_number<int>(text); });
  group.flag("--stack", options.stack, "A folder of 2D images is one volume");
  group.flag("--allow-gaps", options.allow_gaps, "Stack the images even if their numbers have gaps");
  group.option("--spacing", "X[,Y[,Z]]", "Set or correct the distance between voxels",
               [&](auto text) { options.spacing = spacing_in(text); });
  group.option("--unit", "UNIT", "Set or correct the unit: m, mm, um or nm",
               [&](auto text) { options.unit = unit_in(text); });
  add_raw_options(app, options.raw);
}

}  // namespace blobscope
