#pragma once

#include "engine/graph/graph.hpp"
#include "engine/io/read.hpp"
#include "engine/measure/columns.hpp"
#include "engine/pipeline/settings.hpp"

namespace CLI {
class App;
}

namespace blobscope {

/// The image that supplies intensities, if any, and the measures wanted beside the usual ones.
struct MeasureOptions {
  std::filesystem::path intensity;
  io::ReadOptions reading;
  std::set<Measure> measures;
};

struct GraphOptions {
  GraphSettings settings;
  /// These two are as in `Settings`.
  std::optional<Device> device;
  int threads = 0;
};

// The options that the window and the command line share. Parsing fills the struct, which must outlive it,
// and reports a wrong value as a CLI::ParseError.

void add_label_options(CLI::App& app, Settings& settings);
void add_graph_options(CLI::App& app, GraphOptions& options);
void add_memory_option(CLI::App& app, std::optional<std::uint64_t>& bytes);
void add_read_options(CLI::App& app, io::ReadOptions& options);
void add_measure_options(CLI::App& app, MeasureOptions& options);

}  // namespace blobscope
