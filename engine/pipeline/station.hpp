#pragma once

#include <map>
#include <memory>
#include <stop_token>

#include "engine/blocks/slab_labeler.hpp"
#include "engine/classic/algorithm.hpp"
#include "engine/core/image.hpp"
#include "engine/label/label.hpp"
#include "engine/measure/filters.hpp"
#include "engine/pipeline/recycler.hpp"
#include "engine/pipeline/result.hpp"

namespace blobscope {

/// Labels, measures and filters on one device, and keeps the memory that this takes for the next run. An
/// image that the device cannot take at once goes through it in slabs.
class Station {
 public:
  Station(Device device, Limits limits) : device_(device), limits_(limits) {}

  /// All images have one shape, and live as long as the station. With a 2D connectivity, a volume is a batch
  /// of slices.
  Result run(const Image& image, const Rule& rule, Connectivity connectivity, const Filters& filters,
             Algorithm algorithm, const std::stop_token& stop);

 private:
  ImageView view_on_device(const Image& image);
  /// Nothing, if the image must go in slabs.
  std::optional<Result> try_whole(const Image& image, const LabelJob& job, const Filters& filters);
  Result run_whole(const Image& image, LabelJob job, const Filters& filters);
  Result run_in_slabs(LabelJob job, const Filters& filters);

  Device device_;
  Limits limits_;
  Algorithm algorithm_ = Algorithm::runs;
  std::stop_token stop_;
  std::optional<Labeler> labeler_{device_};
  std::map<const Image*, DeviceBuffer> uploads_;
  Recycler<LabelVolume> volumes_;
  Recycler<ComponentTable> tables_;
  std::optional<blocks::SlabLabeler> slabs_;
  Recycler<LabelVolume> host_volumes_;
};

}  // namespace blobscope
