#include <format>

#include "engine/blocks/groups.hpp"
#include "engine/blocks/lane.hpp"
#include "engine/measure/segmentation.hpp"
#include "engine/measure/slices.hpp"
#include "engine/measure/value_survey.hpp"
#include "engine/pipeline/choices.hpp"
#include "engine/stream/store.hpp"
#include "engine/stream/survey.hpp"

namespace blobscope::stream {
namespace {

/// Memory is short, and the files are slower than the bus anyway.
constexpr std::size_t stage_bytes = std::size_t{2} << 20;

/// Takes the image's layers in order, and stores them as slabs with no more pieces than the plan allows.
class Slicer {
 public:
  Slicer(const Job& job, const Plan& plan, Store& store)
      : needs_(job),
        plan_(plan),
        store_(store),
        layers_(job.input.image->shape()),
        lane_(job.settings.device == Device::cuda ? std::optional(cuda::Ferry(stage_bytes)) : std::nullopt),
        thickness_(plan.layers) {}

  /// `values` supplies the intensities. `has_classes` is as in `Measurements`.
  void add(const ImageView& input, const ImageView& values, const Rule& rule, Connectivity connectivity,
           bool has_classes) try {
    const blocks::Joining joining{input.type, input.channels, rule, connectivity, plan_.most_pieces};
    const std::int64_t count = input.shape[layers_.axis];
    for (std::int64_t first = 0; first < count;) {
      const std::int64_t layers = std::min(thickness_, count - first);
      const ImageView slab = layers_.view(input, first, layers);
      if (!label(slab, joining)) continue;
      Store::Slab stored = measure(slab, layers_.view(values, first, layers), has_classes);
      link(slab, joining, stored);
      if (store_.labels) {
        packed_.pack(labels_);
        store_.labels->add(packed_);
      }
      store_.slabs.push_back(stored);
      if (stored.pieces < plan_.most_pieces / 4) thickness_ = std::min(2 * thickness_, plan_.layers);
      first += layers;
      next_layer_ += layers;
    }
  } catch (const TooManyPieces&) {
    throw TooManyPieces(std::format("{} {} alone has over {} components", layers_.axis == 2 ? "slice" : "row",
                                    next_layer_, plan_.most_pieces));
  }

 private:
  /// Returns false if the slab must be thinner.
  bool label(const ImageView& slab, const blocks::Joining& joining) {
    const std::int64_t layers = slab.shape[layers_.axis];
    labels_.reset(static_cast<std::size_t>(slab.shape.voxels()));
    try {
      lane_.label({.image = needs_.slices ? as_batch_of_slices(slab) : slab,
                   .rule = joining.rule,
                   .connectivity = joining.connectivity,
                   .labels = labels_.data(),
                   .number_through = true,
                   .measure = true,
                   .most_pieces = joining.most_pieces});
      lane_.fetch();
      return true;
    } catch (const TooManyPieces&) {
      if (layers == 1) throw;
    } catch (const DeviceFull&) {
      if (layers == 1) throw;
    }
    thickness_ = (layers + 1) / 2;
    return false;
  }

  Store::Slab measure(const ImageView& slab, const ImageView& values, bool has_classes) {
    Rows rows;
    lane_.take_table(rows.table);
    if (needs_.slices) stack_slices(rows.table, lane_.counts(), slab.shape);
    Store::Slab stored{.box = layers_.box(next_layer_, slab.shape[layers_.axis]),
                       .pieces = static_cast<std::uint32_t>(rows.table.size())};
    for (const Component& piece : rows.table) stored.voxels += piece.voxels;
    if (!needs_.table) return stored;

    if (needs_.classes && has_classes) {
      const Image grey(slab);
      rows.classes.reserve(stored.pieces);
      for (const Component& piece : rows.table) rows.classes.push_back(class_of(piece, grey));
    }
    if (needs_.intensities) {
      Result own;
      own.labels = std::make_shared<LabelVolume>(slab.shape, Device::cpu, labels_.data());
      own.table = {std::shared_ptr<void>(), &rows.table};
      rows.intensities = sum_intensity(own, Image(values));
      for (IntensitySum& sum : rows.intensities)
        sum.peak_voxel += static_cast<std::uint64_t>(next_layer_ * layers_.voxels);
    }
    blocks::place(rows.table, stored.box, layers_.whole);
    stored.rows.store(rows, store_.file);
    return stored;
  }

  /// The slab before counts as block 0, and this one as block 1.
  void link(const ImageView& slab, const blocks::Joining& joining, Store::Slab& stored) {
    // A link joins no more than two components, so this many are certain.
    certain_components_ += stored.pieces;
    if (next_layer_ > 0 && !needs_.slices) {
      const std::array faces{
          blocks::Face{0, layers_.box(next_layer_ - 1, 1), face_values_.data(), face_labels_.data()},
          blocks::Face{1, layers_.box(next_layer_, 1), slab.data, labels_.data()}};
      const std::vector<blocks::Link> links = linker_.link_seam(layers_.seam(next_layer_), faces, joining);
      store_.file.store(links, stored.links);
      certain_components_ -= std::ssize(links);
    }
    // Later slabs may still join those of the last layer.
    if (!needs_.filters && certain_components_ > layers_.voxels) {
      blocks::require_countable(static_cast<std::uint64_t>(certain_components_ - layers_.voxels));
    }
    const Image last(layers_.view(slab, slab.shape[layers_.axis] - 1, 1));
    face_values_.assign(last.bytes().begin(), last.bytes().end());
    face_labels_.assign(labels_.end() - layers_.voxels, labels_.end());
  }

  Needs needs_;
  Plan plan_;
  Store& store_;
  blocks::Layers layers_;
  blocks::Lane lane_;
  blocks::SeamLinker linker_;
  std::int64_t thickness_;
  std::int64_t next_layer_ = 0;
  std::int64_t certain_components_ = 0;
  HostArray<std::uint32_t> labels_;
  blocks::PackedLabels packed_;
  /// The last layer so far.
  std::vector<std::byte> face_values_;
  std::vector<std::uint32_t> face_labels_;
};

}  // namespace

bool label_slabs(const Job& job, const Plan& plan, bool guessed, Result& result, Store& store,
                 const Progress& progress) {
  const Rule& rule = result.rule;
  const Image& image = *job.input.image;
  Slicer slicer(job, plan, store);
  SlabReader reader(job.input, plan.layers);
  std::optional<SlabReader> intensity;
  if (job.intensity.image && Needs(job).intensities) intensity.emplace(job.intensity, plan.layers);
  SegmentationClues clues;
  ValueSurvey survey;
  while (const auto slab = reader.next()) {
    const ImageView values = intensity ? intensity->next().value_or(*slab) : *slab;
    const auto start = std::chrono::steady_clock::now();
    const Image grey = sees_grey(rule) || guessed ? grey_of(*slab) : Image(*slab);
    if (guessed) clues.add(clues_in(grey));
    if (guessed && !clues.is_segmentation()) return false;
    // The cheaper rule holds for all layers so far, and so for the seam too.
    const Rule cheapest = cheapest_form_of(rule, image.channels(), [&] {
      if (survey.is_mask()) survey.add(survey_of(*slab));
      return survey.is_mask();
    });
    slicer.add(sees_grey(rule) ? grey.view() : *slab, values, cheapest, result.connectivity,
               has_classes(rule, image));
    result.elapsed += std::chrono::steady_clock::now() - start;
    progress.reach(reader.end(), blocks::Layers(image.shape()).count);
  }
  return true;
}

}  // namespace blobscope::stream
