#pragma once

#include <optional>
#include <vector>

#include "engine/blocks/grid.hpp"
#include "engine/stream/needs.hpp"
#include "engine/stream/rows.hpp"
#include "engine/stream/stored_labels.hpp"

namespace blobscope::stream {

using Indices = std::vector<std::uint32_t>;

/// A piece, and an earlier one of the same component, both counted from 0 in their slabs.
struct Parent {
  std::uint32_t piece;
  std::uint32_t parent;
};

/// What one step leaves for the next. It takes a few bytes of memory for each slab; the rest is on the disk.
struct Store {
  struct Slab {
    blocks::Box box{};
    std::uint32_t pieces = 0;
    /// To the slab before it.
    Extent links{};
    /// First those of its pieces. After `resolve`, those of the components that start in it and are kept,
    /// whose first pieces are in `starts`, counted from 0.
    StoredRows rows{};
    std::uint64_t voxels = 0;
    std::uint32_t components = 0;
    Extent starts{};
    /// Links from its other pieces to earlier ones: in the slab before, and in its own.
    Extent to_slab_before{};
    Extent within_slab{};
  };

  /// Each of a slab's labels as its component's number, or 0 if that is not kept. `before` is the same for
  /// the slab before, and the components that start in this one count on from `count`.
  Indices numbers_in(const Slab& slab, const Indices& before, std::uint32_t count) const;

  ScratchFile file;
  std::vector<Slab> slabs;
  /// If the job needs them.
  std::optional<StoredLabels> labels;
};

/// The first step: reads, labels, measures and links the slabs. It takes the rule and the connectivity from
/// the result, and adds the time for all but reading. If the rule was `guessed`, it gives up and returns
/// false as soon as the layers so far are no segmentation.
bool label_slabs(const Job& job, const Plan& plan, bool guessed, Result& result, Store& store,
                 const Progress& progress);

/// The second step: joins the pieces, applies the filters, and numbers what is left.
void resolve(const Job& job, const Plan& plan, Connectivity connectivity, Store& store,
             const Progress& progress);

/// Its part that adds the forms to the components' rows, from the labels of their pieces.
void measure_forms(const Image& image, Connectivity connectivity, Store& store, const Progress& progress);

}  // namespace blobscope::stream
