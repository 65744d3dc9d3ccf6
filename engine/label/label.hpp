#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "engine/core/component.hpp"
#include "engine/core/connectivity.hpp"
#include "engine/core/device.hpp"
#include "engine/core/error.hpp"
#include "engine/core/image_view.hpp"
#include "engine/core/rule.hpp"

namespace blobscope {

/// One labeling. The image and the labels are borrowed, and lie in the memory of the labeler's device.
struct LabelJob {
  ImageView image{};
  Rule rule{};
  Connectivity connectivity = Connectivity::c8;
  /// Dense output, apart from the image. Each image of a batch is numbered from 1, by first voxel.
  std::uint32_t* labels = nullptr;
  /// Numbers each image of a batch on from the one before it instead.
  bool number_through = false;
  /// Also computes the component table.
  bool measure = false;
  /// The cudaStream_t to work on.
  void* stream = nullptr;
  /// Overrides the tuned tile, in voxels. The CPU cuts only along the image's last axis; the GPU rounds to
  /// powers of two, with x at least 32 and at most 8,192 voxels in all.
  std::optional<Shape> tile{};
  /// Bounds the pieces: the components of all tiles before they are merged. Memory grows with their number.
  std::uint32_t most_pieces = UINT32_MAX;
};

/// A job has more than its `most_pieces`. engine/blocks can label such an image in parts.
class TooManyPieces : public Error {
 public:
  using Error::Error;
};

/// Throws UsageError if a component's coordinates might add up to more than 64 bits hold.
void require_measurable(Shape shape);

class Backend;

/// The entry point to labeling. It owns scratch memory, which grows on demand and serves the next job too.
/// One thread at a time; the CPU's threads are those of the caller's oneTBB arena.
class Labeler {
 public:
  /// Throws DeviceError if the device cannot be used.
  explicit Labeler(Device device);
  /// For the published algorithms of engine/classic.
  explicit Labeler(std::unique_ptr<Backend> backend);
  Labeler(const Labeler&) = delete;
  Labeler& operator=(const Labeler&) = delete;
  ~Labeler();

  /// Returns the number of components in the whole batch, once the work is complete.
  std::uint32_t label(const LabelJob& job);

  /// The last job's number of components in each image.
  std::span<const std::uint32_t> counts() const { return counts_; }
  /// Hands over the last job's table, image after image. Call it once, after a job that measured. The memory
  /// that `table` held is reused.
  void take_table(ComponentTable& table);
  std::size_t scratch_bytes() const;

 private:
  std::unique_ptr<Backend> backend_;
  std::vector<std::uint32_t> counts_;
  /// The rows of the table that waits to be taken.
  std::optional<std::uint32_t> table_rows_;
  /// For each axis of the last image, the axis that the back end saw it as.
  std::array<unsigned, 3> axes_{};
};

}  // namespace blobscope
