#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <format>
#include <numeric>
#include <vector>

#include "engine/core/error.hpp"
#include "engine/label/backend.hpp"
#include "engine/label/cpu/forests.hpp"
#include "engine/label/cpu/slab.hpp"
#include "engine/label/steps/typed_rule.hpp"

namespace blobscope {
namespace {

using cpu::Packed;
using cpu::Slab;
using cpu::Word;

/// Several slabs for each thread even out an uneven image; thin ones would be mostly seam.
constexpr std::int64_t slabs_per_thread = 4;
constexpr std::int64_t fewest_slab_layers = 4;
/// Less than this is done before another thread has woken.
constexpr std::int64_t fewest_slab_voxels = std::int64_t{1} << 15;
/// A slab's runs are numbered in 32 bits.
constexpr std::int64_t most_slab_voxels = (std::int64_t{1} << 32) - 2 * cpu::run_padding;

std::int64_t divide_up(std::int64_t a, std::int64_t b) { return (a + b - 1) / b; }

/// A layer is a volume's slice, or a 2D image's row.
std::int64_t layers_per_slab(const LabelJob& job) {
  const Shape shape = job.image.shape;
  const int axis = shape.dimensions() - 1;
  const std::int64_t layer_voxels = shape.voxels() / shape[axis];
  if (layer_voxels > most_slab_voxels) {
    throw Error(std::format("a slice may have up to {} voxels, not {}", most_slab_voxels, layer_voxels));
  }
  const std::int64_t threads = tbb::this_task_arena::max_concurrency();
  const std::int64_t layers = shape[axis] * job.image.batch;
  const std::int64_t balanced = std::max({divide_up(layers, threads == 1 ? 1 : threads * slabs_per_thread),
                                          std::min(fewest_slab_layers, divide_up(layers, threads)),
                                          divide_up(fewest_slab_voxels, layer_voxels)});
  return std::clamp<std::int64_t>(job.tile ? (*job.tile)[axis] : balanced, 1,
                                  most_slab_voxels / layer_voxels);
}

class CpuBackend final : public Backend {
 public:
  void label(const LabelJob& job, std::span<std::uint32_t> counts) override {
    const Packed packed = make_planes(job);
    cut_slabs(job);
    for_each_slab([&](std::size_t slab) {
      cpu::pack_slab(packed, slabs_[slab]);
      if (packed.bridged()) cpu::bridge_gaps(packed, slabs_[slab]);
      cpu::label_slab(packed, slabs_[slab]);
    });
    plant_nodes(job);
    for_each_slab([&](std::size_t slab) {
      if (slabs_[slab].first_row > 0) cpu::merge_seam(packed, slabs_[slab - 1], slabs_[slab], nodes_.data());
    });
    number_components(counts, job.number_through);
    if (job.measure) table_.reset(parts_.back().end_row);
    for_each_slab([&](std::size_t slab) {
      if (job.measure) measure(packed, slabs_[slab], parts_[slab]);
      cpu::paint_slab(packed, slabs_[slab], nodes_.data() + slabs_[slab].first_node);
    });
    if (!job.measure) return;
    for (const TablePart& part : parts_) {
      for (const auto& [row, piece] : part.pieces) table_[row].add(piece);
    }
  }

  void take_table(ComponentTable& table) override { std::swap(table, table_); }

  std::size_t scratch_bytes() const override {
    std::size_t bytes =
        (planes_.capacity() * sizeof(Word)) + (runs_before_.capacity() + nodes_.capacity()) * 4;
    for (const Slab& slab : slabs_) bytes += slab.runs.capacity() * 4;
    return bytes;
  }

 private:
  /// A slab's share of the table: the rows of the components that start in it, and its pieces of earlier
  /// ones.
  struct TablePart {
    std::uint32_t label_1_row = 0;
    std::uint32_t first_row = 0;
    std::uint32_t end_row = 0;
    std::vector<std::pair<std::uint32_t, Component>> pieces{};
  };

  template <class Function>
  void for_each_slab(const Function& function) {
    if (slabs_.size() == 1) return function(0);
    tbb::parallel_for(std::size_t{0}, slabs_.size(), function);
  }

  Packed make_planes(const LabelJob& job) {
    const ImageView& image = job.image;
    const bool paired = is_pair_rule(job.rule);
    const std::int64_t row_words = divide_up(image.shape.x, word_bits<Word>);
    const auto words = static_cast<std::size_t>(row_words * image.shape.y * image.shape.z * image.batch);
    const std::size_t link_words = paired ? link_plane_count(job.connectivity) * words : 0;
    const bool borrow = links_fit_in_labels<Word>(link_words, job.labels, image.shape.voxels() * image.batch);
    const bool bridged = !paired && is_neighbour(job.connectivity, 1, 1, image.shape.z > 1 ? 1 : 0);
    planes_.reset((paired || bridged ? 2 : 1) * words + (borrow ? 0 : link_words));
    runs_before_.reset(words);
    Word* links = borrow ? reinterpret_cast<Word*>(job.labels) : planes_.data() + 2 * words;
    Word* const second = planes_.data() + words;
    return {job,
            paired,
            row_words,
            {planes_.data(), second, links, words},
            bridged ? second : planes_.data(),
            runs_before_.data()};
  }

  void cut_slabs(const LabelJob& job) {
    const Shape shape = job.image.shape;
    const std::int64_t rows = shape.y * shape.z;
    const std::int64_t slab_rows = layers_per_slab(job) * (shape.dimensions() == 3 ? shape.y : 1);
    const std::int64_t per_image = divide_up(rows, slab_rows);
    slabs_.resize(static_cast<std::size_t>(per_image * job.image.batch));
    for (std::int64_t number = 0; Slab& slab : slabs_) {
      slab.image = number / per_image;
      slab.first_row = number++ % per_image * slab_rows;
      slab.end_row = std::min(slab.first_row + slab_rows, rows);
    }
  }

  void plant_nodes(const LabelJob& job) {
    std::uint64_t nodes = 0;
    for (Slab& slab : slabs_) {
      slab.first_node = static_cast<std::uint32_t>(nodes);
      nodes += slab.node_count;
    }
    require_numberable(nodes, job);
    nodes_.reset(nodes);
    std::iota(nodes_.begin(), nodes_.end(), 0U);
  }

  /// Replaces each node's parent by its label.
  void number_components(std::span<std::uint32_t> counts, bool through) {
    parts_.clear();
    std::uint32_t rows = 0;
    for (const Slab& slab : slabs_) {
      std::uint32_t& count = counts[static_cast<std::size_t>(slab.image)];
      const std::uint32_t last_label = through ? rows : count;
      const std::uint32_t found =
          cpu::number_roots(nodes_.data(), slab.first_node, slab.node_count, last_label + 1);
      parts_.push_back({.label_1_row = rows - last_label, .first_row = rows, .end_row = rows + found});
      count += found;
      rows += found;
    }
  }

  void measure(const Packed& packed, const Slab& slab, TablePart& part) {
    std::fill(table_.begin() + part.first_row, table_.begin() + part.end_row, Component::none());
    // Reserved in full, so that pointers to the pieces hold.
    part.pieces.reserve(slab.node_count - (part.end_row - part.first_row));
    std::vector<Component*> node_rows(slab.node_count);
    for (std::uint32_t node = 0; node < slab.node_count; ++node) {
      const std::uint32_t row = part.label_1_row + nodes_[slab.first_node + node] - 1;
      node_rows[node] =
          row >= part.first_row ? &table_[row] : &part.pieces.emplace_back(row, Component::none()).second;
    }
    cpu::measure_slab(packed, slab, node_rows);
  }

  HostArray<Word> planes_;
  HostArray<std::uint32_t> runs_before_;
  std::vector<Slab> slabs_;
  /// For each node: its parent, then its label.
  HostArray<std::uint32_t> nodes_;
  std::vector<TablePart> parts_;
  ComponentTable table_;
};

}  // namespace

std::unique_ptr<Backend> make_cpu_backend() { return std::make_unique<CpuBackend>(); }

}  // namespace blobscope
