#include <CLI/CLI.hpp>
#include <cstdlib>
#include <iostream>

#include "app/desktop/launch.hpp"

int main(int argc, char** argv) try {
  blobscope::Launch launch;
  CLI::App app("Labels, shows and measures the connected components of an image or volume.", "blobscope");
  CLI::Option* file =
      app.add_option("FILE", launch.path, "An image, a folder of DICOM files or slices, or an edge list");
  app.set_version_flag("--version", "Blobscope " BLOBSCOPE_VERSION);
  blobscope::add_label_options(app, launch.settings);
  blobscope::add_read_options(app, launch.options);
  blobscope::add_measure_options(app, launch.measuring);
  app.add_option("--screenshot", launch.screenshot, "Save the finished window as a picture, and exit")
      ->type_name("OUT.png");
  CLI::App& graph =
      *app.add_subcommand("graph", "Show the components of an edge list")->excludes(file)->fallthrough();
  graph.add_option("EDGES", launch.edges, "Rows of source, target and, optionally, score")->required();
  graph.add_option("--positions", launch.positions, "Rows of id, x, y and, optionally, z")
      ->type_name("NODES.csv");
  blobscope::add_graph_options(graph, launch.graph);
  try {
    app.parse(argc, argv);
    for (const CLI::Option* option : app.parse_order()) {
      if (file->empty() && option->get_name() != "--screenshot") {
        throw CLI::RequiresError(option->get_name(), "FILE");
      }
    }
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  return blobscope::show_window(launch, argv);
} catch (const std::exception& error) {
  std::cerr << "blobscope: " << error.what() << '\n';
  return dynamic_cast<const blobscope::UsageError*>(&error) ? 2 : 1;
}
