#include "engine/pipeline/station.hpp"

#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

#include "engine/classic/backend.hpp"
#include "engine/measure/slices.hpp"

namespace blobscope {
namespace {

std::uint64_t voxels_in(const ComponentTable& table) {
  const auto add = [&](const tbb::blocked_range<std::size_t>& rows, std::uint64_t sum) {
    for (std::size_t row = rows.begin(); row < rows.end(); ++row) sum += table[row].voxels;
    return sum;
  };
  return tbb::parallel_reduce(tbb::blocked_range<std::size_t>(0, table.size(), 1 << 16), std::uint64_t{0},
                              add, std::plus{});
}

}  // namespace

ImageView Station::view_on_device(const Image& image) {
  ImageView view = image.view();
  if (device_ == Device::cpu) return view;
  if (!uploads_.contains(&image)) {
    DeviceBuffer upload;
    upload.upload(image.bytes());
    uploads_.emplace(&image, std::move(upload));
  }
  view.data = uploads_.at(&image).data();
  return view;
}

Result Station::run(const Image& image, const Rule& rule, Connectivity connectivity, const Filters& filters,
                    Algorithm algorithm, const std::stop_token& stop) {
  stop_ = stop;
  if (algorithm != algorithm_)
    labeler_.emplace(classic::make_backend(algorithm, device_, classic::Numbering::canonical, &stop_));
  algorithm_ = algorithm;
  const LabelJob job{.image = image.view(), .rule = rule, .connectivity = connectivity, .measure = true};
  std::optional<Result> result =
      algorithm == Algorithm::runs ? try_whole(image, job, filters) : run_whole(image, job, filters);
  if (!result) result = run_in_slabs(job, filters);
  result->voxels = voxels_in(*result->table);
  return std::move(*result);
}

std::optional<Result> Station::try_whole(const Image& image, const LabelJob& job, const Filters& filters) {
  const std::size_t bytes =
      static_cast<std::size_t>(image.shape().voxels()) * blocks::gpu_bytes_per_voxel(job.image);
  if (slabs_ || (device_ == Device::cuda && bytes > limits_.gpu_bytes)) return std::nullopt;
  try {
    return run_whole(image, job, filters);
  } catch (const DeviceFull&) {  // NOLINT(bugprone-empty-catch): slabs take less
  } catch (const TooManyPieces&) {
    // Slabs help only with pieces that 32 bits cannot number.
    if (limits_.rows < UINT32_MAX) throw;
  }
  uploads_.clear();
  volumes_ = {};
  labeler_.emplace(device_);
  return std::nullopt;
}

Result Station::run_whole(const Image& image, LabelJob job, const Filters& filters) {
  // The labels come first, so that an image that does not fit is not uploaded.
  const auto labels = volumes_.take([&] { return std::make_unique<LabelVolume>(image.shape(), device_); });
  const auto table = tables_.take([] { return std::make_unique<ComponentTable>(); });
  job.image = view_on_device(image);
  job.labels = labels->data();
  job.number_through = blocks::is_by_slices(job);
  if (job.number_through) job.image = as_batch_of_slices(job.image);
  // The CPU makes the table while it labels. The GPU's reaches the host only when it is taken.
  if (device_ == Device::cpu)
    job.most_pieces = static_cast<std::uint32_t>(std::min<std::size_t>(limits_.rows, UINT32_MAX));

  const auto start = std::chrono::steady_clock::now();
  const std::uint32_t count = labeler_->label(job);
  require_rows_within(limits_, count);
  labeler_->take_table(*table);
  if (job.number_through) stack_slices(*table, labeler_->counts(), image.shape());
  if (filters != Filters{}) {
    const std::vector<std::uint32_t> new_labels = apply_filters(filters, job.image.shape, *table);
    if (table->size() < count) labels->renumber(new_labels);
  }
  return {labels, table, job.rule, job.connectivity, 0, std::chrono::steady_clock::now() - start};
}

Result Station::run_in_slabs(LabelJob job, const Filters& filters) {
  if (!slabs_) slabs_.emplace(device_, limits_);
  const auto labels =
      host_volumes_.take([&] { return std::make_unique<LabelVolume>(job.image.shape, Device::cpu); });
  job.labels = labels->data();
  const auto start = std::chrono::steady_clock::now();
  const auto table = std::make_shared<ComponentTable>(slabs_->label(job, filters, {stop_}));
  Result result{labels, table, job.rule, job.connectivity, 0, std::chrono::steady_clock::now() - start};
  result.passed_through_gpu = device_ == Device::cuda;
  return result;
}

}  // namespace blobscope
