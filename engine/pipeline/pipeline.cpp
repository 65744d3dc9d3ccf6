#include "engine/pipeline/pipeline.hpp"

#include <tbb/task_arena.h>

#include "engine/core/error.hpp"
#include "engine/measure/grey.hpp"
#include "engine/measure/segmentation.hpp"
#include "engine/measure/value_survey.hpp"
#include "engine/pipeline/choices.hpp"
#include "engine/pipeline/station.hpp"

namespace blobscope {
namespace {

/// Starting CUDA and copying both ways takes as long as one CPU thread needs for about this many voxels.
constexpr std::int64_t gpu_start_in_voxels = std::int64_t{1} << 30;

/// The slot's value, which is made on first use.
template <class T, class Make>
const T& cached(std::optional<T>& slot, const Make& make) {
  if (!slot) slot.emplace(make());
  return *slot;
}

}  // namespace

struct Pipeline::State {
  std::shared_ptr<const Image> image;
  Use use;
  Limits limits;
  std::optional<std::shared_ptr<const Image>> grey{};
  std::optional<Histogram> histogram{};
  std::optional<ValueSurvey> survey{};
  std::optional<bool> is_segmentation{};
  std::optional<Station> cpu{};
  std::optional<Station> gpu{};
  bool gpu_failed = false;

  const Image& grey_image() {
    return *cached(
        grey, [&] { return image->channels() == 1 ? image : std::make_shared<Image>(luminance_of(*image)); });
  }

  bool is_mask() {
    return cached(survey, [&] { return survey_of(grey_image().view()); }).is_mask();
  }

  Rule cheapest_form_of(const Rule& rule) {
    return blobscope::cheapest_form_of(rule, image->channels(), [&] { return is_mask(); });
  }

  bool gpu_is_sooner() const {
    const std::int64_t voxels_per_thread = image->shape().voxels() / tbb::this_task_arena::max_concurrency();
    return !gpu_failed && (use == Use::repeatedly || voxels_per_thread > gpu_start_in_voxels) &&
           gpu_status().usable;
  }

  Result run_on(Device device, const Image& input, const Rule& rule, Connectivity connectivity,
                const Settings& settings, const Progress& progress) {
    std::optional<Station>& station = device == Device::cuda ? gpu : cpu;
    if (!station) station.emplace(device, limits);
    Result result = station->run(input, cheapest_form_of(rule), connectivity,
                                 early_filters(settings.filters, settings.refinement, settings.slices),
                                 settings.algorithm, progress.stop);
    result.rule = rule;
    result.slices = settings.slices;
    return refine(std::move(result), image, settings.filters, settings.refinement, progress);
  }
};

Pipeline::Pipeline(std::shared_ptr<const Image> image, Use use, Limits limits)
    : state_(std::make_unique<State>(std::move(image), use, limits)) {}

Pipeline::~Pipeline() = default;

std::shared_ptr<const Image> Pipeline::grey() {
  state_->grey_image();
  return *state_->grey;
}

const Histogram& Pipeline::histogram() {
  return cached(state_->histogram, [&] { return histogram_of(state_->grey_image()); });
}

bool Pipeline::is_segmentation() {
  State& state = *state_;
  return cached(state.is_segmentation, [&] {
    return state.image->marked_as_labels || state.is_mask() || two_values_of(state.grey_image()) ||
           looks_like_label_map(state.grey_image());
  });
}

Result Pipeline::run(const Settings& settings, const Progress& progress) {
  State& state = *state_;
  const auto work = [&] {
    const Connectivity connectivity =
        connectivity_for(settings, settings.slices ? 2 : state.image->shape().dimensions());
    const Rule rule = rule_for(
        settings, [&] { return otsu_minimum(histogram(), grey()->type()); },
        [&] { return is_segmentation(); });
    const Image& input = sees_grey(rule) ? state.grey_image() : *state.image;
    validate(rule, input.channels());
    require_support(settings.algorithm, connectivity, state.cheapest_form_of(rule));
    if (!settings.device && state.gpu_is_sooner()) {
      try {
        return state.run_on(Device::cuda, input, rule, connectivity, settings, progress);
      } catch (const DeviceError&) {
        // The result names the device that made it.
        state.gpu_failed = true;
        state.gpu.reset();
      }
    }
    return state.run_on(settings.device.value_or(Device::cpu), input, rule, connectivity, settings, progress);
  };
  if (settings.threads <= 0) return work();
  return tbb::task_arena(std::min(settings.threads, tbb::this_task_arena::max_concurrency())).execute(work);
}

}  // namespace blobscope
