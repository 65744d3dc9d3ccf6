#pragma once

#include <cuda_runtime_api.h>

#include "engine/label/cuda/tiling.hpp"
#include "engine/label/label.hpp"
#include "engine/label/steps/planes.hpp"

// The GPU's stages, and the scratch memory through which they talk. Runs are cut at the edges of tiles. A
// node is a component of one tile alone. Runs and nodes lie in pools, which hold only what the image needs. A
// crowded tile keeps its inner nodes, which touch no other tile, out of the pool, and numbers them last.
namespace blobscope::cuda {

/// A node's first word, then its index in the pool. Keys sort as the nodes' first voxels do.
using NodeKey = unsigned long long;

struct alignas(16) TileRecord {
  std::uint64_t first_run : 48;
  std::uint64_t pooled_count : 16;
  std::uint32_t first_node;
  std::uint16_t run_count;
  std::uint16_t node_count;
};

struct Totals {
  unsigned long long runs;
  unsigned long long pooled_nodes;
  unsigned long long inner_nodes;
  std::uint32_t components;

  BLOBSCOPE_SHARED std::uint64_t nodes() const { return pooled_nodes + inner_nodes; }
};

/// What the stages of one job count. `taken` and `ranked_chunks` are zero between jobs, and `pieces` before
/// measuring.
struct Counters {
  Totals taken;
  Totals final;
  std::uint32_t ranked_chunks;
  std::uint32_t pieces;
};

/// Roots are counted in groups of words, and the groups in chunks.
inline constexpr unsigned group_words = 4;
inline constexpr unsigned chunk_groups = 512;

struct Scratch {
  Tiling tiling;
  Planes<Word> planes;
  TileRecord* tiles;
  /// For each slot of each tile: how many of the tile's runs start before it.
  std::uint16_t* runs_before;
  /// For each run: its node, counted within its tile.
  std::uint16_t* run_nodes;
  /// For each pooled node: its parent, and the bit of its first voxel.
  NodeKey* node_parents;
  std::uint8_t* node_bits;
  /// A plane that marks the first voxel of each root. A label is a root's rank in it.
  Word* roots;
  /// The roots before each group in its chunk, before each chunk, and before each image.
  std::uint32_t* group_ranks;
  std::uint32_t* chunk_ranks;
  std::uint32_t* image_ranks;
  bool number_through;
  Counters* counters;
  /// In host memory.
  Totals* report;
  std::uint64_t run_capacity;
  std::uint64_t node_capacity;
  /// Stays unwritten unless it has a row for each node.
  Component* table;
  std::uint64_t table_rows;

  /// The rank of the component that has label 1 in this image.
  BLOBSCOPE_SHARED std::uint32_t first_rank(std::uint32_t image) const {
    return number_through ? 0 : image_ranks[image];
  }

  /// If not, the later stages do nothing, and the host tries again with larger pools.
  BLOBSCOPE_SHARED bool holds(const Totals& totals) const {
    return totals.runs <= run_capacity && totals.pooled_nodes <= node_capacity;
  }
};

struct Work {
  const LabelJob& job;
  bool paired;
  Scratch scratch;
  cudaStream_t stream;
  /// Whether a kernel may be launched while the one before it still runs.
  bool overlap_launches;
};

/// Whether this GPU, and the code that was built for it, allow `overlap_launches`.
bool can_overlap_launches();

// Each of these only queues its kernel.
void pack_pairs(const Work& work);
void label_tiles(const Work& work);
void merge_seams(const Work& work);
void rank_roots(const Work& work);
void paint(const Work& work);
void add_pieces(const Work& work);

}  // namespace blobscope::cuda
