#pragma once

#include "engine/classic/backend.hpp"
#include "engine/classic/steps/buf.hpp"
#include "engine/classic/steps/directional.hpp"
#include "engine/classic/steps/ha4.hpp"
#include "engine/classic/steps/measure.hpp"
#include "engine/classic/steps/renumber.hpp"
#include "engine/classic/steps/tiles.hpp"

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
    machine_.use_stream(job.stream);
    ImageView image = job.image;
    Labels<Unobserved> labels{job.labels, size, {}};
    rows_ = 0;
    for (std::uint32_t& count : counts) {
      run(job, image, labels);
      if (numbering_ == Numbering::canonical)
        count = renumber(machine_, labels, algorithm_ == Algorithm::buf);
      rows_ += count;
      image.data = static_cast<const std::byte*>(image.data) +
                   image.strides.batch * static_cast<std::int64_t>(size_of(image.type));
      labels.cells += size.count();
    }
    require_numberable(rows_, job);
    if (job.measure) measure_all(job.labels, size, counts);
    if (job.number_through) number_through(job.labels, size, counts);
    machine_.finish();
    machine_.use_stream(nullptr);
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
  void run(const LabelJob& job, const ImageView& image, const Labels<Unobserved>& labels) {
    Sizes sizes;
    if (job.tile) {
      sizes.tile_side = static_cast<std::uint32_t>(std::clamp<std::int64_t>(job.tile->y, 1, Sizes::most));
      sizes.strip_rows = std::min(sizes.tile_side, Sizes::most / 2);
    }
    if (algorithm_ == Algorithm::buf || algorithm_ == Algorithm::ha4) {
      const Mask<Unobserved> mask = mask_of(machine_, image, job.rule, labels.size);
      if (algorithm_ == Algorithm::ha4) return run_ha4(machine_, mask, labels, sizes);
      return labels.size.z > 1 ? run_buf<3>(machine_, mask, labels) : run_buf<2>(machine_, mask, labels);
    }
    const auto directions = static_cast<unsigned>(job.connectivity);
    const std::uint8_t* links = nullptr;
    const auto link = [&](const auto& rule) {
      links = find_links(machine_, image, rule, directions, labels);
    };
    if (is_pair_rule(job.rule)) {
      visit_pair_rule(job.rule, image, link);
    } else {
      visit_range(job.rule, image.type,
                  [&]<class T>(const Range<T>& range) { link(WholeRange<T>{{}, range}); });
    }
    if (algorithm_ == Algorithm::tiles) return run_tiles(machine_, links, labels, sizes);
    run_directional(machine_, links, directions, labels, stop_ ? *stop_ : std::stop_token());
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
