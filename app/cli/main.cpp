#include <CLI/CLI.hpp>
#include <csignal>
#include <iostream>

#include "app/cli/graph_command.hpp"
#include "app/cli/info_command.hpp"
#include "app/cli/label_command.hpp"
#include "app/cli/options.hpp"
#include "app/cli/terminal.hpp"
#include "engine/io/support/text.hpp"
#include "engine/io/write.hpp"

namespace blobscope::cli {
namespace {

/// CLI11 would take an empty name, as an unset variable leaves it, for no option at all.
void add_output(CLI::App& app, const std::string& name, std::optional<std::string>& target,
                const char* placeholder, const std::string& help) {
  app.add_option_function<std::string>(
         name, [&target](const std::string& text) { target = text; }, help)
      ->type_name(placeholder)
      ->group("Output");
}

void add_label_command(CLI::App& app, LabelCommand& command, ExitStatus& status) {
  CLI::App& label = *app.add_subcommand("label", "Find and measure the connected components of images");
  label.add_option("INPUT", command.inputs, "Files, DICOM folders, or folders of images")->required();
  add_label_options(label, command.settings);
  add_memory_option(label, command.memory);
  add_read_options(label, command.reading);
  add_measure_options(label, command.measuring);
  label.add_flag("--each", command.each, "Each image in a folder is an input of its own")
      ->group("Input")
      ->excludes("--stack");
  Outputs& outputs = command.outputs;
  const std::string endings = io::join(io::writable_endings(), " ");
  add_output(label, "-o,--output", outputs.labels, "PATH",
             "The labels: a file (" + endings + "), or a folder");
  add_output(label, "--mask", outputs.mask, "PATH",
             "A binary mask of the kept components: a file, or a folder");
  label.add_flag("--keep-classes", command.keep_classes, "The mask keeps a label map's own values")
      ->group("Output")
      ->needs("--mask");
  add_output(label, "--format", outputs.format, "ENDING", "Of the files in a folder (default: nii.gz)");
  add_output(label, "--table", outputs.table, "FILE.csv", "A row for each component, of all inputs");
  label.add_flag("--json", command.json, "Print one JSON object for each input")->group("Output");
  label.callback([&] { status = run(command); });
}

void add_graph_command(CLI::App& app, GraphCommand& command, ExitStatus& status) {
  CLI::App& graph = *app.add_subcommand("graph", "Find the connected components of an edge list");
  graph.add_option("EDGES", command.input, "A table of source, target and, optionally, score")->required();
  add_graph_options(graph, command.options);
  add_output(graph, "-o,--output", command.output, "GROUPS.csv", "Each node's component");
  graph.add_flag("--json", command.json, "Print a JSON object")->group("Output");
  graph.callback([&] { status = run(command); });
}

void add_info_command(CLI::App& app, InfoCommand& command, ExitStatus& status) {
  CLI::App& info = *app.add_subcommand("info", "Print shape, type, spacing, orientation and choices");
  info.add_option("INPUT", command.inputs, "Files or folders")->required();
  add_read_options(info, command.reading);
  info.add_flag("--json", command.json, "Print one JSON object for each input");
  info.callback([&] { status = run(command); });
}

ExitStatus run_program(int count, char** arguments) {
  CLI::App app("Blobscope finds and measures the connected components of images, volumes and graphs.",
               "blobscope-cli");
  app.set_version_flag("--version", "Blobscope " BLOBSCOPE_VERSION);
  app.require_subcommand(1);
  ExitStatus status = ExitStatus::done;
  LabelCommand label;
  GraphCommand graph;
  InfoCommand info;
  add_label_command(app, label, status);
  add_graph_command(app, graph, status);
  add_info_command(app, info, status);
  try {
    app.parse(count, arguments);
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() != 0 && app.get_subcommands().empty()) {
      print_message(
          "start with one of these subcommands, as in: blobscope-cli label scan.nii.gz --min 100\n");
      std::cerr << app.help();
      return ExitStatus::wrong_usage;
    }
    return app.exit(error) == 0 ? ExitStatus::done : ExitStatus::wrong_usage;
  }
  return status;
}

}  // namespace
}  // namespace blobscope::cli

int main(int count, char** arguments) {
  using namespace blobscope::cli;
  // A write past the file size limit then fails with a message, as on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return static_cast<int>(run_program(count, arguments));
  } catch (const std::exception& error) {
    return static_cast<int>(report_failure(error));
  }
}
