#pragma once

#include <map>
#include <memory>
#include <stop_token>

#include "engine/classic/algorithm.hpp"
#include "engine/core/image.hpp"
#include "engine/label/label.hpp"
#include "engine/measure/filters.hpp"
#include "engine/pipeline/recycler.hpp"
#include "engine/pipeline/result.hpp"

namespace blobscope {

/// Labels, measures and filters on one device, and keeps the memory that this takes for the next run.
class Station {
 public:
  explicit Station(Device device) : device_(device) {}

  /// All images have one shape, and live as long as the station.
  Result run(const Image& image, const Rule& rule, Connectivity connectivity, const Filters& filters,
             Algorithm algorithm, const std::stop_token& stop);

 private:
  ImageView view_on_device(const Image& image);

  Device device_;
  Algorithm algorithm_ = Algorithm::runs;
  std::stop_token stop_;
  std::optional<Labeler> labeler_{device_};
  std::map<const Image*, DeviceBuffer> uploads_;
  Recycler<LabelVolume> volumes_;
  Recycler<ComponentTable> tables_;
};

}  // namespace blobscope
