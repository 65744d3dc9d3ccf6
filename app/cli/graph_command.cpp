#include "app/cli/graph_command.hpp"

#include "app/cli/destinations.hpp"
#include "app/cli/hardware.hpp"
#include "app/cli/report.hpp"
#include "engine/io/graph_files.hpp"
#include "engine/io/support/naming_errors.hpp"

namespace blobscope::cli {

ExitStatus run(const GraphCommand& command) {
  const GraphOptions& options = command.options;
  const Hardware hardware(options.device, options.threads);
  const std::filesystem::path input = command.input;
  if (input.empty()) throw UsageError("an input's name is empty");
  plan_destinations({input}, {}, {.table = command.output});

  ProgressLine progress(1);
  progress.begin(0, input);
  const auto graph = std::make_shared<const EdgeList>(io::read_edge_list(input));
  progress.show("labeling");
  const GraphResult result = io::naming_errors(
      input, [&] { return GraphPipeline(graph, Use::once).run(options.settings, options.device); });
  progress.show("writing");
  if (command.output) io::write_groups(*command.output, *graph, result, {input});
  print_line(command.json ? json_report(input, *graph, result) : text_report(input, *graph, result));
  return ExitStatus::done;
}

}  // namespace blobscope::cli
