#pragma once

#include "engine/classic/backend.hpp"
#include "engine/classic/published.hpp"
#include "engine/classic/steps/measure.hpp"
#include "engine/classic/steps/renumber.hpp"

namespace blobscope::classic {

std::unique_ptr<Backend> make_gpu_backend(Algorithm algorithm, Numbering numbering,
                                          const std::stop_token* stop);

/// Throws UsageError if the job is outside the algorithm's scope, or its labels could not number the voxels.
Index checked_size(Algorithm algorithm, const LabelJob& job);

/// A published algorithm on one machine. The images of a batch take turns.
template <class Machine>
class MachineBackend final : public Backend {
 public:
  MachineBackend(Algorithm algorithm, Numbering numbering, const std::stop_token* stop)
      : algorithm_(algorithm), numbering_(numbering), stop_(stop) {}

  void label(const LabelJob& job, std::span<std::uint32_t> counts) override {
    const Index size = checked_size(algorithm_, job);
    machine_.begin(job.stream, stop_ ? *stop_ : std::stop_token());
    ImageView image = job.image;
    Labels<Unobserved> labels{job.labels, size, {}};
    rows_ = 0;
    for (std::uint32_t& count : counts) {
      visit_published(algorithm_, [&]<class Chosen>(Chosen) {
        Chosen::run(machine_, input_for(Chosen::traits, job, image, labels));
        if (numbering_ == Numbering::canonical)
          count = renumber(machine_, labels, Chosen::traits.block_roots);
      });
      rows_ += count;
      image.data = static_cast<const std::byte*>(image.data) +
                   image.strides.batch * static_cast<std::int64_t>(size_of(image.type));
      labels.cells += size.count();
    }
    require_numberable(rows_, job);
    if (job.measure) measure_all(job.labels, size, counts);
    if (job.number_through) number_through(job.labels, size, counts);
    machine_.finish();
    machine_.begin(nullptr, {});
  }

  void take_table(ComponentTable& table) override {
    table.reset(rows_);
    machine_.download(table.data(), table_, rows_ * sizeof(Component));
  }

  std::size_t scratch_bytes() const override {
    std::size_t bytes = 0;
    for (const auto& memory : machine_.memory()) bytes += memory.capacity();
    return bytes;
  }

 private:
  Input<Unobserved> input_for(const Traits& traits, const LabelJob& job, const ImageView& image,
                              const Labels<Unobserved>& labels) {
    Input<Unobserved> input{labels, {}, static_cast<unsigned>(job.connectivity), {}, nullptr};
    if (Sizes& sizes = input.sizes; job.tile) {
      sizes.tile_side = static_cast<std::uint32_t>(std::clamp<std::int64_t>(job.tile->y, 1, Sizes::most));
      sizes.strip_rows = std::min(sizes.tile_side, Sizes::most / 2);
    }
    const auto link = [&](const auto& rule) {
      input.links = find_links(machine_, image, rule, input.directions, labels);
    };
    if (traits.binary) {
      input.mask = mask_of(machine_, image, job.rule, labels.size);
    } else if (is_pair_rule(job.rule)) {
      visit_pair_rule(job.rule, image, link);
    } else {
      visit_range(job.rule, image.type,
                  [&]<class T>(const Range<T>& range) { link(WholeRange<T>{{}, range}); });
    }
    return input;
  }

  void measure_all(const std::uint32_t* labels, const Index& size, std::span<const std::uint32_t> counts) {
    Component* rows = table_ = machine_.template scratch<Component>(Scratch::table, rows_);
    for (const std::uint32_t count : counts) {
      if (count > 0) measure(machine_, labels, size, rows, count);
      labels += size.count();
      rows += count;
    }
  }

  void number_through(std::uint32_t* labels, const Index& size, std::span<const std::uint32_t> counts) {
    for (std::uint32_t before = 0; const std::uint32_t count : counts) {
      machine_.for_each({size.count()}, line_threads, RaiseLabel{labels, before});
      labels += size.count();
      before += count;
    }
  }

  Algorithm algorithm_;
  Numbering numbering_;
  const std::stop_token* stop_;
  Machine machine_;
  Component* table_ = nullptr;
  std::size_t rows_ = 0;
};

}  // namespace blobscope::classic
