#include "engine/classic/trace/timing.hpp"

#include <algorithm>
#include <chrono>
#include <functional>
#include <numeric>

#include "engine/classic/backend.hpp"
#include "engine/classic/trace/sequential.hpp"
#include "engine/core/error.hpp"
#include "engine/pipeline/label_volume.hpp"

namespace blobscope::classic {
namespace {

/// The first run warms up, unless it takes so long that it must stand for all.
double median_milliseconds(const std::function<void()>& work) {
  constexpr std::size_t most_runs = 22;
  constexpr double budget = 200;
  std::vector<double> times;
  while (times.size() < most_runs && std::reduce(times.begin(), times.end()) < budget) {
    const auto start = std::chrono::steady_clock::now();
    work();
    times.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  }
  if (times.size() > 1) times.erase(times.begin());
  std::ranges::sort(times);
  return times.at(times.size() / 2);
}

}  // namespace

Timing time_method(Method method, Device device, const Grid& grid, Connectivity connectivity,
                   const std::stop_token& stop) {
  Timing timing{method, device, connectivity, 0, 0};
  LabelVolume volume({grid.width, grid.height}, device);
  if (const auto algorithm = algorithm_of(method)) {
    Labeler labeler(make_backend(*algorithm, device, Numbering::canonical, &stop));
    LabelJob job{{grid.cells.data(), VoxelType::u8, volume.shape()}, {.min = 1}, connectivity, volume.data()};
    DeviceBuffer upload;
    if (device == Device::cuda) {
      upload.upload(std::as_bytes(std::span(grid.cells)));
      job.image.data = upload.data();
    }
    timing.milliseconds = median_milliseconds([&] { timing.components = labeler.label(job); });
    return timing;
  }
  if (device != Device::cpu) throw UsageError("a sequential method runs only on the CPU");
  const Labels<Unobserved> labels{
      volume.data(), {static_cast<std::uint32_t>(grid.width), static_cast<std::uint32_t>(grid.height)}, {}};
  const std::span cells(labels.cells, grid.cells.size());
  const auto run = method == Method::flood_fill ? run_flood_fill<Unobserved> : run_two_pass<Unobserved>;
  timing.milliseconds = median_milliseconds([&] {
    std::ranges::fill(cells, 0);
    run({grid.cells.data(), {1, 1, false}, {}}, labels, static_cast<unsigned>(connectivity));
  });
  timing.components = std::ranges::max(cells);
  return timing;
}

}  // namespace blobscope::classic
