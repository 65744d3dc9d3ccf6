#include "engine/blocks/slab_labeler.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "engine/measure/slices.hpp"

namespace blobscope::blocks {
namespace {

/// While one lane's kernels run, the other's copies keep the bus busy.
constexpr std::size_t gpu_lanes = 2;
/// Larger slabs save little seam, and leave the bus idle for longer at both ends.
constexpr std::size_t most_slab_voxels = std::size_t{1} << 29;

/// Calls `work(worker, number)` for the numbers from `first` up to `end`, on all workers at once.
template <class Worker, class Work>
void deal_out(std::deque<Worker>& workers, std::uint32_t first, std::uint32_t end, const Progress& progress,
              const Work& work) {
  std::atomic<std::uint32_t> next = first;
  // If oneTBB saw a failure, it would cut the other workers' loops short, and they would go on with half a
  // job.
  std::vector<std::exception_ptr> failures(workers.size());
  tbb::parallel_for(std::size_t{0}, workers.size(), [&](std::size_t worker) {
    try {
      for (std::uint32_t number = next++; number < end; number = next++) {
        progress.reach(number, end);
        work(workers[worker], number);
      }
    } catch (...) {
      failures[worker] = std::current_exception();
      next = end;
    }
  });
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

std::vector<Link> link_slabs(const LabelJob& job, const Grid& grid, std::span<const PackedLabels> slabs,
                             const Progress& progress) {
  struct Worker {
    SeamLinker linker;
    std::array<HostArray<std::uint32_t>, 2> labels;
  };
  const Layers layers(job.image.shape);
  const Joining joining{job.image.type, job.image.channels, job.rule, job.connectivity};
  std::vector<std::vector<Link>> seams(grid.size());
  std::deque<Worker> workers(static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()));
  deal_out(workers, 1, grid.size(), progress, [&](Worker& worker, std::uint32_t slab) {
    const auto face = [&](std::uint32_t owner, std::int64_t layer) {
      HostArray<std::uint32_t>& labels = worker.labels[owner % 2];
      labels.reset(static_cast<std::size_t>(layers.voxels));
      slabs[owner].read(static_cast<std::size_t>(layer - grid.box(owner).begin[layers.axis]) * labels.size(),
                        labels);
      return Face{owner, layers.box(layer, 1), layers.view(job.image, layer, 1).data, labels.data()};
    };
    const std::int64_t first = grid.box(slab).begin[layers.axis];
    seams[slab] = worker.linker.link_seam(layers.seam(first),
                                          std::array{face(slab - 1, first - 1), face(slab, first)}, joining);
  });
  std::vector<Link> links;
  for (const auto& seam : seams) links.insert(links.end(), seam.begin(), seam.end());
  return links;
}

}  // namespace

std::size_t gpu_bytes_per_voxel(const ImageView& image) {
  return pixel_bytes(image) + sizeof(std::uint32_t) + 1;
}

SlabLabeler::SlabLabeler(Device device, Limits limits) : limits_(limits) {
  if (device == Device::cpu) return;
  ferry_.emplace();
  // The rest is for busy images, and for other programs.
  limits_.gpu_bytes = std::min(limits.gpu_bytes, cuda::free_memory() / 4 * 3);
}

ComponentTable SlabLabeler::label(const LabelJob& job, const Filters& filters, const Progress& progress) {
  const Layers layers(job.image.shape);
  const std::size_t voxels =
      ferry_ ? limits_.gpu_bytes / gpu_lanes / gpu_bytes_per_voxel(job.image) : SIZE_MAX;
  thickness_ = std::clamp<std::int64_t>(
      static_cast<std::int64_t>(std::min(voxels, most_slab_voxels)) / layers.voxels, 1, layers.count);
  for (;; thickness_ = (thickness_ + 1) / 2) {
    try {
      while (lanes_.size() < (ferry_ ? gpu_lanes : 1)) lanes_.emplace_back(ferry_);
      return label_slabs(job, filters, progress);
    } catch (const DeviceFull&) {
      lanes_.clear();
      if (thickness_ == 1) throw;
    } catch (const TooManyPieces&) {
      if (thickness_ == 1 || rows_ > limits_.rows) throw;
    }
  }
}

ComponentTable SlabLabeler::label_slabs(const LabelJob& job, const Filters& filters,
                                        const Progress& progress) {
  const Layers layers(job.image.shape);
  const Grid grid(layers.whole, layers.box(0, thickness_).shape());
  const bool slices = is_by_slices(job);
  std::vector<ComponentTable> tables(grid.size());
  slabs_.resize(grid.size());
  rows_ = 0;
  deal_out(lanes_, 0, grid.size(), progress.part(0, 0.5), [&](Lane& lane, std::uint32_t slab) {
    const Box box = grid.box(slab);
    LabelJob part = job;
    part.image = layers.view(job.image, box.begin[layers.axis], box.shape()[layers.axis]);
    part.labels += box.begin[layers.axis] * layers.voxels;
    part.measure = part.number_through = true;
    if (slices) part.image = as_batch_of_slices(part.image);
    // Merging holds each row twice, with a few notes.
    require_rows_within(limits_, rows_ += 2 * std::size_t{lane.label(part)});
    lane.take_table(tables[slab]);
    lane.fetch(slabs_[slab]);
    if (slices) stack_slices(tables[slab], lane.counts(), box.shape());
    place(tables[slab], box, layers.whole);
  });
  std::vector<Link> links;
  if (!slices) links = link_slabs(job, grid, slabs_, progress.part(0.5, 0.6));
  Merged merged = merge_blocks(slices ? shape_of_slice(layers.whole) : layers.whole,
                               std::vector<Pieces>(tables.begin(), tables.end()), std::move(links), filters);
  const Progress unpacking = progress.part(0.6, 1);
  for (std::uint32_t slab = 0; slab < grid.size(); ++slab) {
    unpacking.reach(slab, grid.size());
    slabs_[slab].unpack(merged.maps[slab]);
  }
  return std::move(merged.table);
}

}  // namespace blobscope::blocks
