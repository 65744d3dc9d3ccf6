// What a job needs, and how much of it fits in memory.

#include <algorithm>
#include <format>

#include "engine/blocks/slabs.hpp"
#include "engine/pipeline/limits.hpp"
#include "engine/stream/needs.hpp"

namespace blobscope::stream {
namespace {

/// A slab of this many voxels or layers has too little seam to gain from more.
constexpr std::int64_t ample_voxels = std::int64_t{1} << 26;
constexpr std::int64_t ample_layers = 64;
constexpr std::uint64_t fewest_pieces = 1 << 14;

/// In bytes, whatever the image shows.
struct Costs {
  explicit Costs(const Job& job) {
    const Image& image = *job.input.image;
    const blocks::Layers layers(image.shape());
    const auto voxels = static_cast<std::uint64_t>(layers.voxels);
    const std::uint64_t labeled = labeling_bytes(layers.view(image.view(), 0, 1));
    const Image* other = job.intensity.image.get();
    layer = labeled + (other != nullptr ? 2 * voxels * pixel_bytes(other->view()) : 0);
    // The last face, and the two layers of the seam. The stored labels have an index.
    fixed = voxels * (pixel_bytes(image.view()) + sizeof(std::uint32_t)) + 2 * labeled +
            static_cast<std::uint64_t>(image.shape().voxels() / 2048 + 256 * layers.count);

    const Needs needs(job);
    // The threads' partial sums.
    if (needs.intensities) layer += 7 * voxels;
    const std::uint64_t extra =
        (needs.intensities ? sizeof(IntensitySum) : 0) + (needs.classes ? sizeof(Value) : 0);
    piece_in_slab = 112 + extra;
    piece_in_merge = 224 + 3 * extra;
    if (!needs.forms) return;
    // Forms are summed once the slab is gone. Their partial sums take its place, and their rows the other
    // half.
    layer = std::max(layer, 24 * voxels);
    piece_in_merge = 768;
  }

  std::uint64_t layer;
  std::uint64_t fixed;
  /// Beside the slab: its row and the engine's notes, or its share of the seam's links.
  std::uint64_t piece_in_slab;
  /// Once the slab is gone: rows in two slabs, and links with their groups.
  std::uint64_t piece_in_merge;
};

}  // namespace

Needs::Needs(const Job& job) : measures(job.measures) {
  const Image& image = *job.input.image;
  columns = job.settings.slices ? slice_columns_for(image.shape(), image.geometry)
                                : columns_for(image.shape(), image.geometry);
  slices = job.settings.slices && image.shape().dimensions() == 3;
  const Refinement& refinement = job.settings.refinement;
  for (const ColumnRange& range : refinement.ranges) measures.insert(column_of(range, columns).measure);
  filters = job.settings.filters != Filters{} || !refinement.ranges.empty();
  intensities = std::ranges::any_of(measures, needs_intensities);
  classes = refinement.per_class || measures.contains(Measure::source_class);
  forms = std::ranges::any_of(measures, needs_forms);
  labels = job.labels || forms;
  table = job.table || job.settings.slices || filters || !measures.empty();
}

std::string obstacle_to(const Settings& settings) {
  if (settings.algorithm != Algorithm::runs)
    return std::format("--algorithm {}", name_of(settings.algorithm));
  if (!settings.refinement.edits.empty()) return "deleting chosen components";
  return {};
}

std::uint64_t least_memory(const Job& job) {
  const Costs costs(job);
  return costs.fixed + costs.layer + fewest_pieces * costs.piece_in_merge;
}

Plan plan_for(const Job& job, std::uint64_t bytes) {
  const Costs costs(job);
  const blocks::Layers layers(job.input.image->shape());
  const std::uint64_t room = bytes - costs.fixed;
  const std::int64_t ample = std::min(std::max(ample_layers, ample_voxels / layers.voxels), layers.count);
  const auto thickness =
      std::clamp<std::uint64_t>(room / 2 / costs.layer, 1, static_cast<std::uint64_t>(ample));
  const std::uint64_t pieces = std::min({(room - thickness * costs.layer) / costs.piece_in_slab,
                                         room / costs.piece_in_merge, std::uint64_t{UINT32_MAX}});
  return {static_cast<std::int64_t>(thickness), static_cast<std::uint32_t>(pieces)};
}

}  // namespace blobscope::stream
