#include "tests/engine/label_fixture.hpp"

#include <algorithm>
#include <format>

#include "engine/classic/backend.hpp"
#include "tests/support/flood_fill.hpp"
#include "tests/support/staged_job.hpp"

namespace blobscope::testing {
namespace {

/// Tiny tiles put nearly every link on a seam.
constexpr std::array<std::optional<Shape>, 4> tiles{std::nullopt, Shape{32, 1, 1}, Shape{32, 2, 2},
                                                    Shape{64, 4, 3}};

/// The algorithms and tiles to try. The CPU takes the published algorithms' threads one by one, so it leaves
/// large images to the GPU.
std::vector<std::pair<Algorithm, std::size_t>> trials_for(const LabelJob& job, Device device) {
  const bool quick = device == Device::cuda || job.image.shape.voxels() < 200'000;
  std::vector<std::pair<Algorithm, std::size_t>> trials;
  for (const Algorithm algorithm : all_algorithms()) {
    if (!supports(algorithm, job.connectivity, job.rule) || (algorithm != Algorithm::runs && !quick))
      continue;
    const bool has_tiles = algorithm != algorithm_named("directional") && algorithm != algorithm_named("buf");
    for (std::size_t tile = 0; tile < (has_tiles ? tiles.size() : 1); ++tile)
      trials.emplace_back(algorithm, tile);
  }
  return trials;
}

std::string first_difference(const Labeling& found, const Labeling& expected, Shape shape) {
  if (const auto [ours, right] = std::ranges::mismatch(found.labels, expected.labels);
      ours != found.labels.end()) {
    const std::int64_t index = ours - found.labels.begin();
    return std::format("label {} instead of {} at ({}, {}, {})", *ours, *right, index % shape.x,
                       index / shape.x % shape.y, index / shape.x / shape.y);
  }
  if (found.counts != expected.counts) return "wrong counts";
  return std::format("wrong table row {}",
                     std::ranges::mismatch(found.table, expected.table).in1 - found.table.begin());
}

}  // namespace

Labeler& Label::labeler(Algorithm algorithm) {
  if (!labelers_.contains(algorithm))
    labelers_.emplace(algorithm, classic::make_backend(algorithm, GetParam()));
  return labelers_.at(algorithm);
}

::testing::AssertionResult Label::agrees(const Image& image, const Rule& rule, const ImageView& view) {
  StagedJob staged(GetParam(), image, view);
  staged.job.rule = rule;
  staged.job.measure = true;
  const Shape shape = view.shape;
  for (const Connectivity connectivity : connectivities_for(shape.dimensions())) {
    const Labeling expected = flood_fill(view, rule, connectivity);
    staged.job.connectivity = connectivity;
    for (const auto& [algorithm, tile] : trials_for(staged.job, GetParam())) {
      staged.job.tile = tiles.at(tile);
      const Labeling found = staged.run(labeler(algorithm));
      if (found == expected) continue;
      return ::testing::AssertionFailure() << std::format(
                 "{}: {}x{}x{} {} with {} channel(s), {}, connectivity {}, {}, tile {}",
                 first_difference(found, expected, shape), shape.x, shape.y, shape.z, name_of(view.type),
                 view.channels, describe(rule), static_cast<int>(connectivity), name_of(algorithm), tile);
    }
  }
  return ::testing::AssertionSuccess();
}

::testing::AssertionResult Label::agrees_on_mask(const Image& mask) {
  const ::testing::AssertionResult as_mask = agrees(mask, nonzero);
  return as_mask ? agrees(mask, equal_values) : as_mask;
}

BLOBSCOPE_ON_EACH_DEVICE(Label);

}  // namespace blobscope::testing
