// Times a graph's components, from the edge list to consecutive labels. graph.py drives it.
//
//   blobscope-graph-bench cpu|cuda NODES EDGES [Google Benchmark's options]
//
// The file EDGES holds all sources and then all targets, as 32-bit integers.

#include <filesystem>
#include <fstream>
#include <iostream>

#include "tests/bench/graph_plain.hpp"
#include "tests/bench/timing.hpp"
#include "tests/support/device_array.hpp"
#include "tests/support/graphs.hpp"

namespace blobscope::bench {
namespace {

using testing::DeviceArray;

testing::Graph load(std::uint32_t nodes, const std::filesystem::path& path) {
  testing::Graph graph{nodes};
  std::ifstream file(path, std::ios::binary);
  const std::size_t column_bytes = std::filesystem::file_size(path) / 2;
  for (auto* column : {&graph.sources, &graph.targets}) {
    column->resize(column_bytes / sizeof(std::uint32_t));
    file.read(reinterpret_cast<char*>(column->data()), static_cast<std::streamsize>(column_bytes));
  }
  return graph;
}

void run(Device device, const testing::Graph& graph) {
  DeviceArray<std::uint32_t> sources(device, graph.sources);
  DeviceArray<std::uint32_t> targets(device, graph.targets);
  DeviceArray<std::uint32_t> labels(device, std::vector<std::uint32_t>(graph.nodes));
  const GraphJob job{
      {graph.nodes, std::ssize(graph.sources), {sources.data()}, {targets.data()}}, {}, labels.data()};
  GraphLabeler labeler(device);
  const std::uint32_t components = labeler.label(job).components;
  if (labels.read() != testing::search_graph(graph, {}).labels) throw std::runtime_error("wrong result");

  add("labels", [&](benchmark::State& state) {
    time_work(state, [&] { labeler.label(job); });
    state.counters["components"] = components;
  });
  add("junctions", [&](benchmark::State& state) {
    time_work(state,
              [&] { labeler.label({job.graph, {.remove_junctions = true, .min_size = 3}, job.labels}); });
  });
#if BLOBSCOPE_CUDA
  if (device == Device::cuda) {
    add("plain", [&](benchmark::State& state) { time_work(state, [&] { unite_plainly(job); }); });
  }
#endif
  benchmark::RunSpecifiedBenchmarks();
}

}  // namespace
}  // namespace blobscope::bench

int main(int argc, char** argv) try {
  using namespace blobscope;
  benchmark::Initialize(&argc, argv);
  const std::string_view device = argc == 4 ? argv[1] : "";
  if (device != "cpu" && device != "cuda") {
    std::cerr << "usage: blobscope-graph-bench cpu|cuda NODES EDGES\n";
    return 2;
  }
  bench::run(device == "cpu" ? Device::cpu : Device::cuda, bench::load(std::stoul(argv[2]), argv[3]));
  return 0;
} catch (const std::exception& error) {
  std::cerr << "blobscope-graph-bench: " << error.what() << '\n';
  return 1;
}
