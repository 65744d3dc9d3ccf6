#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "engine/label/label.hpp"
#include "engine/label/steps/planes.hpp"

// The CPU's tile is a slab: whole slices of a volume, or whole rows of a 2D image. One thread takes a slab
// through each step below.
namespace blobscope::cpu {

using Word = std::uint64_t;

/// What all slabs of a job share.
struct Packed {
  const LabelJob& job;
  bool paired;
  std::int64_t row_words;
  Planes<Word> planes;
  /// The foreground as it is. That of `planes` is the same, or else has its gaps bridged.
  Word* voxels;
  /// For each word, how many runs start before it in its slab. A row that repeats the one above has no runs
  /// of its own, and shares that row's. Upsampled masks and ruled pages are mostly such rows.
  std::uint32_t* runs_before;

  /// Rows count through all slices of an image.
  std::size_t first_word(std::int64_t image, std::int64_t row) const {
    return static_cast<std::size_t>((image * job.image.shape.y * job.image.shape.z + row) * row_words);
  }

  bool bridged() const { return voxels != planes.foreground; }

  /// A 2D mask whose rows are linked several to a word.
  bool narrow() const { return !paired && job.image.shape.z == 1 && job.image.shape.x < word_bits<Word> / 2; }

  /// Whether the row that starts at this word is a mask's, and the same as the one before it.
  bool repeats_above(const Word* row) const {
    return !paired && std::mismatch(row, row + row_words, row - row_words).first == row + row_words;
  }
};

/// Vectors of run values may be read this far past the last run.
inline constexpr std::size_t run_padding = 16;

struct Slab {
  std::int64_t image = 0;
  std::int64_t first_row = 0;
  std::int64_t end_row = 0;
  std::uint32_t run_count = 0;
  /// For each run, counted from 1: its parent, then its node in the slab, then its label.
  HostArray<std::uint32_t> runs;
  /// A node is a component of the slab alone. Nodes are in the order of their first voxels.
  std::uint32_t node_count = 0;
  std::uint32_t first_node = 0;
};

/// Reads the image, and writes the planes.
void pack_slab(const Packed& packed, const Slab& slab);

/// With 8 or 26 neighbours, a gap of one voxel in a mask's row can be filled where a voxel beside the gap
/// joins its two sides anyway. That changes no component, and leaves a third fewer runs in fine noise.
void bridge_gaps(const Packed& packed, const Slab& slab);

/// Reads the planes, and writes `runs_before` and each run's node.
void label_slab(const Packed& packed, Slab& slab);

/// Unites the nodes that touch across the slab's first face. Seams may be merged at the same time.
void merge_seam(const Packed& packed, const Slab& earlier, const Slab& slab, std::uint32_t* node_parents);

/// Adds each run to the row that `node_rows` names for its node.
void measure_slab(const Packed& packed, const Slab& slab, std::span<Component* const> node_rows);

/// Reads the planes and each run's node, and writes the labels.
void paint_slab(const Packed& packed, Slab& slab, const std::uint32_t* node_labels);

}  // namespace blobscope::cpu
