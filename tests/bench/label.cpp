// Times labeling, with and without the table, and the memory floor, on the workloads that standard input
// lists. label.py drives it, and sets the peers beside it.
//
//   blobscope-label-bench cpu|cuda [X,Y,Z...] [Google Benchmark's options]     X,Y,Z: tiles to try

#include <format>
#include <iostream>
#include <iterator>
#include <map>
#include <set>
#include <sstream>

#include "engine/classic/backend.hpp"
#include "tests/bench/label_floor.hpp"
#include "tests/bench/label_workload.hpp"
#include "tests/bench/timing.hpp"
#include "tests/support/flood_fill.hpp"
#include "tests/support/staged_job.hpp"

namespace blobscope::bench {
namespace {

using testing::Labeling;
using testing::StagedJob;

/// The workload whose turn it is.
class Stage {
 public:
  Stage(const Workload& given, Device on)
      : workload(given),
        image(given.load()),
        staged(on, image, given.view_of(image)),
        labeler(on),
        device(on) {
    staged.job.rule = workload.rule;
  }

  /// Whether the staged job gives the right labels and table. The CPU answers to flood fill, and the GPU to
  /// the CPU.
  bool is_right() {
    const LabelJob& job = staged.job;
    const Shape tile = job.tile.value_or(Shape{});
    const auto key = std::pair(job.connectivity, std::array{tile.x, tile.y, tile.z});
    if (!verdicts_.contains(key)) {
      const bool measure = std::exchange(staged.job.measure, true);
      verdicts_[key] = staged.run(labeler) == expected();
      staged.job.measure = measure;
    }
    return verdicts_[key];
  }

  /// The same for a published algorithm.
  bool is_right(Algorithm algorithm) {
    if (const auto key = std::pair(staged.job.connectivity, algorithm); !right_algorithms_.contains(key)) {
      staged.job.measure = true;
      Labeler published(classic::make_backend(algorithm, device));
      if (staged.run(published) != expected()) return false;
      right_algorithms_.insert(key);
    }
    return true;
  }

  const Workload& workload;
  Image image;
  StagedJob staged;
  Labeler labeler;
  Device device;

 private:
  Labeling expected() const {
    const ImageView view = workload.view_of(image);
    if (device == Device::cpu) return testing::flood_fill(view, workload.rule, staged.job.connectivity);
    StagedJob on_cpu(Device::cpu, image, view);
    on_cpu.job.rule = workload.rule;
    on_cpu.job.connectivity = staged.job.connectivity;
    on_cpu.job.measure = true;
    Labeler cpu(Device::cpu);
    return on_cpu.run(cpu);
  }

  std::map<std::pair<Connectivity, std::array<std::int64_t, 3>>, bool> verdicts_;
  std::set<std::pair<Connectivity, Algorithm>> right_algorithms_;
};

/// Only one workload is in memory at a time.
Stage& stage_of(const Workload& workload, Device device) {
  static std::optional<Stage> stage;
  if (!stage || &stage->workload != &workload) stage.emplace(workload, device);
  return *stage;
}

void add_floor(const Workload& workload, Device device) {
  add(workload.name + "/floor", [&workload, device](benchmark::State& state) {
    const LabelJob& job = stage_of(workload, device).staged.job;
#if BLOBSCOPE_CUDA
    if (device == Device::cuda) return time_work(state, [&] { widen_on_gpu(job); });
#endif
    time_work(state, [&] { widen_on_cpu(job); });
  });
}

void add_labeling(const Workload& workload, Device device, Connectivity connectivity, bool measure,
                  std::optional<Shape> tile) {
  std::string name =
      std::format("{}/{}/{}", workload.name, static_cast<int>(connectivity), measure ? "table" : "labels");
  if (tile) name += std::format("/{},{},{}", tile->x, tile->y, tile->z);
  add(name, [=, &workload](benchmark::State& state) {
    Stage& stage = stage_of(workload, device);
    LabelJob& job = stage.staged.job;
    job.connectivity = connectivity;
    job.measure = measure;
    job.tile = tile;
    if (!stage.is_right()) return state.SkipWithError("wrong result");
    std::uint32_t components = 0;
    time_work(state, [&] { components = stage.labeler.label(job); });
    state.counters["components"] = components;
    state.counters["scratch"] = static_cast<double>(stage.labeler.scratch_bytes()) /
                                static_cast<double>(workload.shape.voxels() * workload.batch);
  });
}

/// `NAME` has the canonical labels, and `NAME-raw` stops before renumbering, as the peers do.
void add_published(const Workload& workload, Device device, Connectivity connectivity, Algorithm algorithm) {
  // Propagation takes minutes on large images, and a CPU takes a GPU's threads one by one.
  const bool slow = algorithm == algorithm_named("directional") || device == Device::cpu;
  if (algorithm == Algorithm::runs || !supports(algorithm, connectivity, workload.rule) ||
      (slow && workload.shape.voxels() * workload.batch > (device == Device::cpu ? 1'000'000 : 8'000'000))) {
    return;
  }
  for (const auto numbering : {classic::Numbering::published, classic::Numbering::canonical}) {
    add(std::format("{}/{}/{}{}", workload.name, static_cast<int>(connectivity), name_of(algorithm),
                    numbering == classic::Numbering::published ? "-raw" : ""),
        [=, &workload](benchmark::State& state) {
          Stage& stage = stage_of(workload, device);
          LabelJob& job = stage.staged.job;
          job.connectivity = connectivity;
          job.tile.reset();
          if (!stage.is_right(algorithm)) return state.SkipWithError("wrong result");
          job.measure = false;
          state.counters["components"] = stage.labeler.label(job);
          Labeler labeler(classic::make_backend(algorithm, device, numbering));
          time_work(state, [&] { labeler.label(job); });
          state.counters["scratch"] = static_cast<double>(labeler.scratch_bytes()) /
                                      static_cast<double>(workload.shape.voxels() * workload.batch);
        });
  }
}

Shape parse_tile(const char* text) {
  Shape tile;
  char comma = 0;
  std::istringstream(text) >> tile.x >> comma >> tile.y >> comma >> tile.z;
  return tile;
}

void run(Device device, std::span<char*> tile_arguments) {
  const std::vector<Workload> workloads(std::istream_iterator<Workload>(std::cin), {});
  for (const Workload& workload : workloads) {
    add_floor(workload, device);
    std::vector<std::optional<Shape>> tiles{std::nullopt};
    for (const char* argument : tile_arguments) {
      const Shape tile = parse_tile(argument);
      if (tile.dimensions() == workload.shape.dimensions()) tiles.emplace_back(tile);
    }
    for (const Connectivity connectivity : connectivities_for(workload.shape.dimensions())) {
      for (const std::optional<Shape>& tile : tiles) {
        for (const bool measure : {false, true}) add_labeling(workload, device, connectivity, measure, tile);
      }
      for (const Algorithm algorithm : all_algorithms())
        add_published(workload, device, connectivity, algorithm);
    }
  }
  benchmark::RunSpecifiedBenchmarks();
}

}  // namespace
}  // namespace blobscope::bench

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  const std::string_view device = argc > 1 ? argv[1] : "";
  if (device != "cpu" && device != "cuda") {
    std::cerr << "usage: blobscope-label-bench cpu|cuda [X,Y,Z...] < WORKLOADS\n";
    return 2;
  }
  blobscope::bench::run(device == "cpu" ? blobscope::Device::cpu : blobscope::Device::cuda,
                        std::span(argv + 2, argv + argc));
  return 0;
} catch (const std::exception& error) {
  std::cerr << "blobscope-label-bench: " << error.what() << '\n';
  return 1;
}
