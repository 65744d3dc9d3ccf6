#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "engine/io/read.hpp"
#include "engine/measure/columns.hpp"
#include "engine/pipeline/pipeline.hpp"
#include "ui/model/colours.hpp"

namespace blobscope::ui {

/// An open image, and what is known of it before any threshold.
struct Dataset {
  io::Source source;
  /// What it was read with.
  io::ReadOptions options;
  /// The other images that its file holds.
  std::vector<io::Choice> choices;
  /// The file is in colour, whether or not only one channel was read.
  bool colour = false;
  /// For one background thread at a time.
  std::shared_ptr<Pipeline> pipeline;
  std::shared_ptr<const Image> grey;
  Histogram histogram;
  Value otsu = 0;
  bool segmentation = false;
  /// As a whole, and slice by slice.
  std::array<std::vector<Column>, 2> column_sets;

  const Image& image() const { return *source.image; }
  Shape shape() const { return source.image->shape(); }
  /// In these three, `slices` is as in `Settings`.
  const std::vector<Column>& columns(bool slices) const { return column_sets[slices ? 1 : 0]; }
  int dimensions(bool slices) const { return slices ? 2 : shape().dimensions(); }
  /// The volume or area. Null for an uncalibrated image.
  const Column* calibrated_size(bool slices) const {
    return image().geometry.unit ? &columns(slices).at(slices ? 3 : 2) : nullptr;
  }
  /// Whether the image has at most two values.
  bool is_binary() const;
};

/// What the components come to as a whole.
struct Summary {
  /// For each axis, whether one component reaches from one face to the other.
  std::array<bool, 3> spans{};
  /// Entry i counts the components of at least 2^i voxels, and fewer than twice that.
  std::array<std::uint32_t, 64> by_size{};
};

/// A result, the settings that it answers, and its colours.
struct Labeling {
  Settings settings;
  Result result;
  Colours colours;
  Summary summary;
  /// Differs between any two labelings, so that a view can tell which one it shows without holding it.
  std::uint64_t serial = 0;
};

Dataset dataset_of(io::Source source, io::ReadOptions options);

/// The first labeling, whose settings spell out what `wanted` leaves open. With no rule, an image that is
/// not a segmentation starts from Otsu's threshold.
Labeling first_labeling(const Dataset& dataset, Settings wanted, const Progress& progress);

/// Its components take their colours from `before`, unless that is null.
Labeling next_labeling(const Dataset& dataset, const Settings& settings, const Labeling* before,
                       const Progress& progress);

/// Whether both find the same components, before any filter.
bool same_components(const Settings& a, const Settings& b);

}  // namespace blobscope::ui
