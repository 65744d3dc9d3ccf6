#include "engine/stream/stream.hpp"

#include "engine/pipeline/choices.hpp"
#include "engine/stream/store.hpp"
#include "engine/stream/survey.hpp"

namespace blobscope::stream {
namespace {

std::shared_ptr<Store> store_for(const Job& job) {
  auto store = std::make_shared<Store>();
  if (Needs(job).labels) store->labels.emplace();
  return store;
}

void hand_over(const std::shared_ptr<const Store>& store, const std::shared_ptr<const Image>& image,
               Result& result) {
  StoredTable table{0, [store, image](const auto& visit) {
                      for (const Store::Slab& slab : store->slabs) {
                        const Rows rows = slab.rows.load(store->file);
                        visit(measurements_of(rows, image));
                      }
                    }};
  for (const Store::Slab& slab : store->slabs) {
    table.rows += slab.components;
    result.voxels += slab.voxels;
  }
  result.stored_table = std::make_shared<StoredTable>(std::move(table));
  result.labels = std::make_shared<LabelVolume>(image->shape(),
                                                [store](std::int64_t first, std::span<std::uint32_t> out) {
                                                  if (!store->labels)
                                                    throw UsageError("the labels were not kept");
                                                  store->labels->read(first, out);
                                                });
}

}  // namespace

Result label(Job job, const Plan& plan, const Progress& progress) {
  const Image& image = *job.input.image;
  const Settings& settings = job.settings;
  const blocks::Grid within_limits(image.shape(), image.shape());
  Result result;
  result.connectivity = connectivity_for(settings, settings.slices ? 2 : image.shape().dimensions());
  result.slices = settings.slices;
  result.passed_through_gpu = settings.device == Device::cuda;
  const auto check = [&](const Rule& rule) {
    validate(rule, sees_grey(rule) ? 1 : image.channels());
    validate(settings.refinement, Needs(job).columns, has_classes(rule, image));
  };
  // The only rule that is not refused is taken on trust, and checked on the way. That saves a pass.
  bool guessed = false;
  const auto guess = [&] {
    guessed = !image.marked_as_labels;
    return true;
  };
  // Wrong settings and a wrong scratch folder show before anything is read.
  check(result.rule =
            rule_for(settings, [&] { return std::min<Value>(settings.max.value_or(1), 1); }, guess));
  std::shared_ptr<Store> store = store_for(job);
  if (settings.otsu && job.input.worth_copying) job.input = with_copy(job.input);
  const double surveying = settings.otsu ? 0.3 : 0;
  const auto otsu = [&] { return otsu_minimum_of(job.input, plan.layers, progress.part(0, surveying)); };
  check(result.rule = rule_for(settings, otsu, guess));

  const double labeled = Needs(job).forms ? 0.5 : 0.9;
  const Progress labeling = progress.part(surveying, labeled);
  if (!label_slabs(job, plan, guessed, result, *store, labeling)) {
    rule_for(settings, otsu, [&] { return is_segmentation(job.input, plan.layers, labeling); });
    store = store_for(job);
    label_slabs(job, plan, false, result, *store, labeling);
  }
  const auto start = std::chrono::steady_clock::now();
  resolve(job, plan, result.connectivity, *store, progress.part(labeled, 1));
  result.elapsed += std::chrono::steady_clock::now() - start;
  if (!job.labels) store->labels.reset();
  hand_over(store, job.input.image, result);
  return result;
}

}  // namespace blobscope::stream
