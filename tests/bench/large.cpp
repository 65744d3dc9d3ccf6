// Times a volume past 2^32 voxels beside one of 512³, and its streaming through the GPU beside the bare
// copies. Usage: blobscope-large-bench [SIDE] [cpu] [cuda] [slabs] [noise]. It takes 5 bytes of memory a
// voxel, and a little more.

#include <sys/resource.h>

#include <algorithm>
#include <format>
#include <iostream>
#include <map>

#include "engine/label/cuda/ferry.hpp"
#include "engine/pipeline/pipeline.hpp"
#include "tests/bench/known_volume.hpp"

#if BLOBSCOPE_CUDA
#include "engine/label/cuda/check.hpp"
#endif

namespace {

using namespace blobscope;
using bench::KnownVolume;

constexpr std::array connectivities{Connectivity::c26, Connectivity::c6};

/// The median, after a run that warms up.
template <class Work>
double seconds_for(std::size_t runs, const Work& work) {
  work();
  std::vector<double> times(runs);
  for (double& time : times) {
    const auto start = std::chrono::steady_clock::now();
    work();
    time = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }
  std::ranges::sort(times);
  return times[runs / 2];
}

void print(const std::string& what, const KnownVolume& volume, double seconds,
           const std::string& remark = "") {
  const Shape shape = volume.image->shape();
  std::cout << std::format("{:4}³ {:36} {:9.2f} ms {:8.2f} ps/voxel  {}\n", shape.x, what, seconds * 1e3,
                           seconds * 1e12 / static_cast<double>(shape.voxels()), remark)
            << std::flush;
}

void time_whole(const KnownVolume& volume, Device device) {
  LabelVolume labels(volume.image->shape(), device);
  LabelJob job{.image = volume.image->view(), .rule = {.min = 1}, .labels = labels.data()};
  DeviceBuffer upload;
  if (device == Device::cuda) {
    upload.reserve(volume.image->bytes().size());
    cuda::Ferry().upload(volume.image->bytes(), upload.data());
    job.image.data = upload.data();
  }
  Labeler labeler(device);
  for (const Connectivity connectivity : connectivities) {
    job.connectivity = connectivity;
    for (const bool measure : {false, true}) {
      job.measure = measure;
      const double seconds = seconds_for(device == Device::cuda ? 11 : 3, [&] { labeler.label(job); });
      print(std::format("{}, {} neighbours, {}", name_of(device), static_cast<int>(connectivity),
                        measure ? "table" : "labels"),
            volume, seconds,
            std::format("{} components, {} MiB of scratch", labeler.counts()[0],
                        labeler.scratch_bytes() >> 20));
    }
    ComponentTable table;
    labeler.take_table(table);
    volume.check(labels, table, connectivity);
  }
}

#if BLOBSCOPE_CUDA
/// The image goes up, and the labels and table come down, through a buffer on the GPU that is used over and
/// over.
void time_copies(const KnownVolume& volume, Connectivity connectivity, std::size_t table_bytes) {
  const std::span<const std::byte> image = volume.image->bytes();
  const std::size_t step = std::min(image.size(), std::size_t{1} << 28);
  HostArray<std::byte> labels(4 * image.size());
  DeviceBuffer buffer;
  buffer.reserve(4 * step);
  const auto time = [&](const std::string& what, const auto& copy) {
    print(std::format("{}, {} neighbours", what, static_cast<int>(connectivity)), volume, seconds_for(1, [&] {
            for (std::size_t first = 0; first < image.size(); first += step) {
              const std::size_t voxels = std::min(step, image.size() - first);
              copy(image.subspan(first, voxels), std::span(labels).subspan(4 * first, 4 * voxels));
            }
            for (std::size_t first = 0; first < table_bytes; first += step)
              copy(image.first(0), std::span(labels).first(std::min(step, table_bytes - first)));
          }));
  };
  void* pinned = nullptr;
  cuda::check(cudaMallocHost(&pinned, 4 * step), "pin host memory");
  const std::shared_ptr<void> owner(pinned, cudaFreeHost);
  time("pinned copies", [&](auto in, auto out) {
    cuda::check(cudaMemcpy(buffer.data(), pinned, in.size(), cudaMemcpyDefault), "copy");
    cuda::check(cudaMemcpy(pinned, buffer.data(), out.size(), cudaMemcpyDefault), "copy");
  });
  time("staged copies", [&, ferry = cuda::Ferry()](auto in, auto out) {
    ferry.upload(in, buffer.data());
    ferry.download(buffer.data(), out);
  });
}
#endif

void time_slabs(const KnownVolume& volume) {
  std::map<Connectivity, std::size_t> table_bytes;
  // Neither budget cuts the volume just between its cells.
  for (const std::size_t gibibytes : {5, 2}) {
    Pipeline pipeline(volume.image, Use::repeatedly, {.gpu_bytes = gibibytes << 30});
    for (const Connectivity connectivity : connectivities) {
      Result result;
      const double seconds = seconds_for(1, [&] {
        result = {};
        result = pipeline.run({.min = 1, .connectivity = connectivity, .device = Device::cuda});
      });
      print(std::format("slabs in {} GiB, {} neighbours", gibibytes, static_cast<int>(connectivity)), volume,
            seconds, result.passed_through_gpu ? "" : "not streamed: it fits");
      volume.check(*result.labels, *result.table, connectivity);
      table_bytes[connectivity] = result.count() * sizeof(Component);
    }
  }
#if BLOBSCOPE_CUDA
  for (const auto [connectivity, bytes] : table_bytes) time_copies(volume, connectivity, bytes);
#endif
}

}  // namespace

int main(int count, char** arguments) try {
  std::vector<std::string> parts(arguments + 1, arguments + count);
  std::int64_t side = 2048;
  if (!parts.empty() && std::isdigit(parts[0][0]) != 0) {
    side = std::max<std::int64_t>(std::stoll(parts[0]) / KnownVolume::cell_side, 1) * KnownVolume::cell_side;
    parts.erase(parts.begin());
  }
  if (parts.empty())
    parts = gpu_status().usable ? decltype(parts){"cuda", "slabs", "noise", "cpu"} : decltype(parts){"cpu"};
  const KnownVolume small(512);
  const KnownVolume large(side);
  for (const std::string& part : parts) {
    if (part == "slabs") {
      time_slabs(large);
    } else if (part == "noise") {
      // The slabs' worst case. At this size, its tables take 8 GiB.
      time_slabs(KnownVolume(1024, 1));
    } else if (part == "cpu" || part == "cuda") {
      for (const auto* volume : {&small, &large})
        time_whole(*volume, part == "cpu" ? Device::cpu : Device::cuda);
    } else {
      throw UsageError("give a side, and any of cpu, cuda, slabs and noise");
    }
  }
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  std::cout << std::format("All results are right. Peak resident memory: {} MiB\n", usage.ru_maxrss >> 10);
  return 0;
} catch (const std::exception& error) {
  std::cerr << "blobscope-large-bench: " << error.what() << '\n';
  return 1;
}
