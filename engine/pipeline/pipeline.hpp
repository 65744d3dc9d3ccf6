#pragma once

#include <memory>

#include "engine/core/image.hpp"
#include "engine/measure/histogram.hpp"
#include "engine/pipeline/limits.hpp"
#include "engine/pipeline/result.hpp"
#include "engine/pipeline/settings.hpp"

namespace blobscope {

/// How often an image will be labeled, which decides whether starting the GPU pays.
enum class Use { once, repeatedly };

/// Turns settings into results for one image, and keeps what the next run can reuse: the image's copy on the
/// GPU, scratch memory, and the label volumes of results that have been dropped. One thread at a time.
class Pipeline {
 public:
  Pipeline(std::shared_ptr<const Image> image, Use use, Limits limits = {});
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;
  ~Pipeline();

  /// What thresholds see: the image itself, or a colour image's luminance.
  std::shared_ptr<const Image> grey();
  /// Of `grey()`.
  const Histogram& histogram();
  /// Whether the image is a mask or a label map, which `equal` labels with no threshold.
  bool is_segmentation();

  /// Throws UsageError if the settings do not fit the image. If the device is left open and the GPU fails,
  /// the CPU takes over. `progress` is for what can be slow: measures, and published algorithms of many
  /// passes.
  Result run(const Settings& settings, const Progress& progress = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace blobscope
