#pragma once

#include <functional>
#include <set>

#include "engine/core/progress.hpp"
#include "engine/measure/columns.hpp"
#include "engine/pipeline/settings.hpp"

// `Settings -> Result` for an image that does not fit in memory. One pass labels and links its slabs, and
// puts what it finds in scratch files. The pieces are then added up from the last slab to the first, and
// numbered from the first to the last, so that no more than two slabs' pieces are ever held.
namespace blobscope::stream {

/// An image that is read in order, as often as needed.
struct Input {
  /// Fills the bytes with the next whole layers: a volume's slices, or a 2D image's rows.
  using Read = std::function<void(std::span<std::byte>)>;

  /// It has no voxels.
  std::shared_ptr<const Image> image{};
  /// Starts a pass.
  std::function<Read()> open{};
  /// A plain copy in a scratch file would serve further passes sooner.
  bool worth_copying = false;
};

struct Job {
  Input input{};
  Settings settings{};
  /// Supplies the intensities, on the same grid, unless its image is null.
  Input intensity{};
  /// Whether the result's labels and table will be read, and for which optional measures.
  bool labels = true;
  bool table = true;
  std::set<Measure> measures{};
};

/// How much is held at once.
struct Plan {
  std::int64_t layers = 1;
  /// A slab with more is cut thinner.
  std::uint32_t most_pieces = 0;
};

/// Why such a job cannot be streamed, such as "--algorithm buf"; empty if it can.
std::string obstacle_to(const Settings& settings);

/// The fewest bytes that the job works in. Throws UsageError if its settings do not fit the image.
std::uint64_t least_memory(const Job& job);
/// For at least that many.
Plan plan_for(const Job& job, std::uint64_t bytes);

/// The result has a `stored_table`. Its scratch files last as long as it does. Throws TooManyPieces if one
/// layer has more than the plan allows.
Result label(Job job, const Plan& plan, const Progress& progress = {});

}  // namespace blobscope::stream
