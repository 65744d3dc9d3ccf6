#include <algorithm>
#include <numeric>

#include "engine/core/device_buffer.hpp"
#include "engine/label/backend.hpp"
#include "engine/label/cuda/check.hpp"
#include "engine/label/cuda/ferry.hpp"
#include "engine/label/cuda/stages.hpp"
#include "engine/label/cuda/tile_choice.hpp"
#include "engine/label/steps/typed_rule.hpp"

namespace blobscope {
namespace cuda {
namespace {

/// The pools' first sizes suit most real images. One that overflows is regrown with some room to spare.
constexpr std::size_t first_runs_per_word = 4;
constexpr std::size_t first_words_per_node = 4;
constexpr std::size_t first_table_rows = std::size_t{1} << 14;

/// A table this large pays for the pinned memory through which all threads fetch it.
constexpr std::size_t least_ferried_bytes = std::size_t{64} << 20;
constexpr std::size_t stage_bytes = std::size_t{2} << 20;

std::size_t with_room(std::size_t needed) { return needed + needed / 4; }

/// For memory that kernels read a little more of than was written, and then disregard.
template <class T>
T* cleared_room(DeviceBuffer& buffer, std::size_t count, const LabelJob& job) {
  if (count * sizeof(T) > buffer.capacity()) {
    check(cudaMemsetAsync(buffer.room_for<T>(count), 0, count * sizeof(T),
                          static_cast<cudaStream_t>(job.stream)),
          "label");
  }
  return buffer.data<T>();
}

class CudaBackend final : public Backend {
 public:
  CudaBackend() {
    void* report = nullptr;
    check(cudaMallocHost(&report, sizeof(Totals)), "start");
    report_.reset(static_cast<Totals*>(report));
    const Counters zero{};
    counters_.upload(std::as_bytes(std::span(&zero, 1)));
  }

  void label(const LabelJob& job, std::span<std::uint32_t> counts) override {
    const bool paired = is_pair_rule(job.rule);
    Work work{job, paired, make_scratch(job, paired), static_cast<cudaStream_t>(job.stream),
              overlap_launches_};
    reserve_pools(work.scratch, work.scratch.planes.words * first_runs_per_word,
                  work.scratch.planes.words / first_words_per_node + 1);
    if (job.measure) reserve_table(work.scratch, first_table_rows);
    // All stages are queued at once, on the hope that the pools and the table are large enough.
    run_stages(work);
    require_numberable(report_->nodes(), job);
    if (!work.scratch.holds(*report_)) {
      reserve_pools(work.scratch, with_room(report_->runs), with_room(report_->pooled_nodes));
      run_stages(work);
    }
    if (job.measure && report_->nodes() > work.scratch.table_rows) {
      reserve_table(work.scratch, with_room(report_->nodes()));
      finish(work);
    }
    read_counts(counts);
  }

  void take_table(ComponentTable& table) override {
    table.reset(report_->components);
    const auto bytes = std::as_writable_bytes(std::span(table));
    if (bytes.size() < least_ferried_bytes) return table_.download(0, bytes);
    if (!ferry_) ferry_.emplace(stage_bytes);
    ferry_->download(table_.data(), bytes);
  }

  std::size_t scratch_bytes() const override {
    std::size_t bytes = 0;
    for (const DeviceBuffer* buffer : {&planes_, &roots_, &tiles_, &runs_before_, &ranks_, &image_ranks_,
                                       &run_nodes_, &node_parents_, &node_bits_, &counters_}) {
      bytes += buffer->capacity();
    }
    return bytes;
  }

 private:
  struct FreeHost {
    void operator()(Totals* memory) const { cudaFreeHost(memory); }
  };

  Scratch make_scratch(const LabelJob& job, bool paired) {
    Scratch scratch{};
    const Tiling& tiling = scratch.tiling = choose_tiling(job);
    const std::size_t words = tiling.words();
    const std::size_t link_words = paired ? link_plane_count(job.connectivity) * words : 0;
    const bool borrow =
        links_fit_in_labels<Word>(link_words, job.labels, job.image.shape.voxels() * tiling.batch);
    Word* planes = planes_.room_for<Word>((paired ? 2 : 1) * words + (borrow ? 0 : link_words));
    scratch.planes = {planes, planes + words, borrow ? job.labels : planes + 2 * words, words};

    const std::size_t groups = words / group_words + 1;
    scratch.roots = cleared_room<Word>(roots_, groups * group_words, job);
    scratch.group_ranks = ranks_.room_for<std::uint32_t>(groups + groups / chunk_groups + 1);
    scratch.chunk_ranks = scratch.group_ranks + groups;
    scratch.image_ranks = image_ranks_.room_for<std::uint32_t>(tiling.batch);
    scratch.number_through = job.number_through;
    scratch.tiles = cleared_room<TileRecord>(tiles_, tiling.tiles(), job);
    scratch.runs_before =
        runs_before_.room_for<std::uint16_t>(std::size_t{tiling.tiles()} * tiling.tile_words());
    scratch.counters = counters_.data<Counters>();
    scratch.report = report_.get();
    return scratch;
  }

  void reserve_pools(Scratch& scratch, std::size_t runs, std::size_t nodes) {
    scratch.run_nodes = run_nodes_.room_for<std::uint16_t>(runs);
    scratch.node_parents = node_parents_.room_for<NodeKey>(nodes);
    scratch.node_bits = node_bits_.room_for<std::uint8_t>(nodes);
    scratch.run_capacity = run_nodes_.capacity() / sizeof(std::uint16_t);
    scratch.node_capacity =
        std::min<std::size_t>({node_parents_.capacity() / sizeof(NodeKey), node_bits_.capacity(),
                               std::numeric_limits<std::uint32_t>::max()});
  }

  void reserve_table(Scratch& scratch, std::size_t rows) {
    scratch.table = table_.room_for<Component>(rows);
    scratch.table_rows = table_.capacity() / sizeof(Component);
  }

  static void run_stages(const Work& work) {
    if (work.paired) pack_pairs(work);
    label_tiles(work);
    merge_seams(work);
    rank_roots(work);
    finish(work);
  }

  static void finish(const Work& work) {
    paint(work);
    if (work.job.measure) add_pieces(work);
    check(cudaStreamSynchronize(work.stream), "label");
  }

  void read_counts(std::span<std::uint32_t> counts) const {
    // An image's count is the rank of the next one, less its own.
    if (counts.size() > 1) {
      image_ranks_.download(sizeof(std::uint32_t), std::as_writable_bytes(counts.first(counts.size() - 1)));
    }
    counts.back() = report_->components;
    std::adjacent_difference(counts.begin(), counts.end(), counts.begin());
  }

  bool overlap_launches_ = can_overlap_launches();
  std::unique_ptr<Totals, FreeHost> report_;
  DeviceBuffer planes_;
  DeviceBuffer roots_;
  DeviceBuffer tiles_;
  DeviceBuffer runs_before_;
  DeviceBuffer ranks_;
  DeviceBuffer image_ranks_;
  DeviceBuffer run_nodes_;
  DeviceBuffer node_parents_;
  DeviceBuffer node_bits_;
  DeviceBuffer counters_;
  DeviceBuffer table_;
  std::optional<Ferry> ferry_;
};

}  // namespace
}  // namespace cuda

std::unique_ptr<Backend> make_cuda_backend() {
  require_gpu();
  return std::make_unique<cuda::CudaBackend>();
}

}  // namespace blobscope
