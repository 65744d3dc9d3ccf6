#include "engine/label/label.hpp"

#include <algorithm>
#include <format>
#include <numeric>

#include "engine/core/error.hpp"
#include "engine/label/backend.hpp"

namespace blobscope {
namespace {

void validate(const LabelJob& job) {
  const ImageView& image = job.image;
  for (const std::int64_t length : {image.shape.x, image.shape.y, image.shape.z, image.batch}) {
    if (length < 0 || length > max_axis_length) {
      throw UsageError(std::format("an axis has 0 to {} voxels, not {}", max_axis_length, length));
    }
  }
  if (image.channels < 1 || image.channels > max_channels) {
    throw UsageError(std::format("an image has 1 to {} channels, not {}", max_channels, image.channels));
  }
  if (dimensions_of(job.connectivity) < image.shape.dimensions()) {
    throw UsageError(
        std::format("a volume takes --connectivity 6, 18 or 26, not {}", static_cast<int>(job.connectivity)));
  }
  validate(job.rule, image.channels);
  if (job.measure) require_measurable(image.shape);
}

/// Moves axes of length 1 to the end, which keeps the order of the voxels and makes rows as long as they get.
/// Returns the new place of each axis.
std::array<unsigned, 3> squeeze(LabelJob& job) {
  ImageView& image = job.image;
  const std::array strides{image.strides.x, image.strides.y, image.strides.z};
  std::array<int, 3> order{0, 1, 2};
  std::ranges::sort(order, {}, [&](int axis) { return image.shape[axis] == 1 ? axis + 3 : axis; });
  image.shape = {image.shape[order[0]], image.shape[order[1]], image.shape[order[2]]};
  image.strides = {image.strides.channel, strides[order[0]], strides[order[1]], strides[order[2]],
                   image.strides.batch};
  if (image.shape.z == 1) {
    job.connectivity = is_neighbour(job.connectivity, 1, 1, 0) ? Connectivity::c8 : Connectivity::c4;
  }
  std::array<unsigned, 3> places{};
  for (unsigned place = 0; place < 3; ++place) places[order[place]] = place;
  return places;
}

}  // namespace

void require_numberable(std::uint64_t pieces, const LabelJob& job) {
  if (pieces <= job.most_pieces) return;
  throw TooManyPieces(
      std::format("the image falls into more than {} pieces, too many to label at once", job.most_pieces));
}

void require_measurable(Shape shape) {
  const Value longest = std::max({shape.x, shape.y, shape.z});
  if (static_cast<Value>(shape.x) * shape.y * shape.z * longest / 2 < 0x1p64L) return;
  throw UsageError(std::format("an image of {}x{}x{} voxels is too large to measure in 64 bits", shape.x,
                               shape.y, shape.z));
}

Labeler::Labeler(Device device)
    : backend_(device == Device::cuda ? make_cuda_backend() : make_cpu_backend()) {}

Labeler::Labeler(std::unique_ptr<Backend> backend) : backend_(std::move(backend)) {}

Labeler::~Labeler() = default;

std::uint32_t Labeler::label(const LabelJob& job) {
  table_rows_.reset();
  validate(job);
  counts_.assign(static_cast<std::size_t>(job.image.batch), 0);
  if (job.image.shape.voxels() * job.image.batch > 0) {
    LabelJob squeezed = job;
    axes_ = squeeze(squeezed);
    backend_->label(squeezed, counts_);
  }
  const std::uint32_t count = std::reduce(counts_.begin(), counts_.end());
  if (job.measure) table_rows_ = count;
  return count;
}

void Labeler::take_table(ComponentTable& table) {
  if (!table_rows_) throw UsageError("there is no table to take: run a job that measures first");
  if (*std::exchange(table_rows_, std::nullopt) == 0) return table.reset(0);
  backend_->take_table(table);
  if (std::ranges::is_sorted(axes_)) return;
  for (Component& component : table) {
    const Component squeezed = component;
    for (unsigned axis = 0; axis < 3; ++axis) {
      component.sum[axis] = squeezed.sum[axes_[axis]];
      component.min[axis] = squeezed.min[axes_[axis]];
      component.max[axis] = squeezed.max[axes_[axis]];
    }
  }
}

std::size_t Labeler::scratch_bytes() const { return backend_->scratch_bytes(); }

}  // namespace blobscope
