#include "ui/model/command_line.hpp"

#include <QRegularExpression>
#include <format>

#include "engine/io/support/text.hpp"
#include "ui/model/preferences.hpp"
#include "ui/model/text.hpp"

namespace blobscope::ui {
namespace {

/// Options in the form --name=value, so that a negative value cannot be taken for an option.
struct Options : QStringList {
  void flag(std::string_view name, bool set) {
    if (set) append(QString::fromStdString(std::format("--{}", name)));
  }
  void text(std::string_view name, std::string_view value) {
    flag(std::format("{}={}", name, value), !value.empty());
  }
  template <class Number>
  void number(std::string_view name, const std::optional<Number>& value) {
    if (value) text(name, format_value(*value));
  }
  template <class Items, class Text>
  void list(std::string_view name, const Items& items, Text text_of_item) {
    std::vector<std::string> texts;
    std::ranges::transform(items, std::back_inserter(texts),
                           [&](const auto& item) { return std::string(text_of_item(item)); });
    text(name, io::join(texts, ","));
  }
  void choices(std::string_view prefix, const io::ReadOptions& reading) {
    number(std::format("{}channel", prefix), reading.channel);
    number(std::format("{}time", prefix), reading.time);
    number(std::format("{}series", prefix), reading.series);
  }
};

void add_reading(Options& options, const io::ReadOptions& reading) {
  options.choices("", reading);
  options.list("spacing", reading.spacing, format_value);
  if (reading.unit) options.text("unit", name_of(*reading.unit));
  if (const auto& raw = reading.raw) {
    options.text("raw-shape", std::format("{},{},{}", raw->shape.x, raw->shape.y, raw->shape.z));
    options.text("raw-type", name_of(raw->type));
    options.flag("raw-endian=big", raw->big_endian);
    options.flag(std::format("raw-offset={}", raw->offset), raw->offset > 0);
  }
}

void add_rule(Options& options, const Settings& settings) {
  if (settings.join != Join::range || (!settings.min && !settings.max))
    options.text("join", name_of(*settings.join));
  options.number("min", settings.min);
  options.number("max", settings.max);
  options.flag("invert", settings.invert);
  options.flag("two-sided", settings.two_sided);
  options.list("tolerance", settings.tolerances, [&](const Tolerance& tolerance) {
    const bool one_bound = settings.join == Join::color || tolerance.lower == tolerance.upper;
    return (one_bound ? "" : format_value(tolerance.lower) + ":") + format_value(tolerance.upper);
  });
  options.flag("slices", settings.slices);
  options.text("connectivity", std::to_string(static_cast<int>(*settings.connectivity)));
  if (settings.algorithm != Algorithm::runs) options.text("algorithm", name_of(settings.algorithm));
}

void add_filters(Options& options, const Filters& filters, const Refinement& refinement) {
  options.number("min-size", filters.min_size);
  options.number("max-size", filters.max_size);
  options.flag("exclude-border", filters.exclude_border);
  options.number("largest", filters.largest);
  options.flag("per-class", refinement.per_class && filters.largest);
  const auto bound = [](std::optional<Value> value) { return value ? format_value(*value) : ""; };
  for (const ColumnRange& range : refinement.ranges) {
    options.text("where", std::format("{}={}:{}", range.column, bound(range.min), bound(range.max)));
  }
}

QString quoted(QString word) {
  static const QRegularExpression plain("\\A[A-Za-z0-9_./:,=+-]+\\z");
  return plain.match(word).hasMatch() ? word : "'" + word.replace("'", "'\\''") + "'";
}

QString for_shell(QStringList words) {
  std::ranges::transform(words, words.begin(), quoted);
  return words.join(' ');
}

}  // namespace

QString command_line_program() { return program_folder() + "/blobscope-cli"; }

QStringList label_options(const Workspace& workspace) {
  const Settings& settings = workspace.document.settings();
  Options options;
  add_reading(options, workspace.document.dataset().options);
  add_rule(options, settings);
  add_filters(options, settings.filters, settings.refinement);
  options.list("columns", optional_among(workspace.appearance.look().measures),
               [](Measure measure) { return name_of(measure); });
  return options;
}

QString label_command(const Workspace& workspace) {
  const auto whole_path = [](const Dataset& dataset) {
    return text_of(std::filesystem::absolute(dataset.source.path));
  };
  const Dataset& dataset = workspace.document.dataset();
  Options words{{command_line_program(), "label", whole_path(dataset)}};
  words.flag("stack", dataset.options.stack);
  words.flag("allow-gaps", dataset.options.allow_gaps);
  words << label_options(workspace);
  if (const Dataset* underlay = workspace.document.underlay()) {
    words << "--intensity" << whole_path(*underlay);
    words.choices("intensity-", underlay->options);
  }
  return for_shell(words);
}

QString graph_command(const std::filesystem::path& path, const GraphSettings& settings) {
  Options words{{command_line_program(), "graph", text_of(std::filesystem::absolute(path))}};
  words.number("min-score", settings.min_score);
  words.flag("remove-junctions", settings.remove_junctions);
  words.flag(std::format("min-size={}", settings.min_size), settings.min_size > 1);
  return for_shell(words);
}

}  // namespace blobscope::ui
