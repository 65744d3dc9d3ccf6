#include "engine/pipeline/station.hpp"

#include "engine/classic/backend.hpp"

namespace blobscope {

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
  const ImageView view = view_on_device(image);
  const auto labels = volumes_.take([&] { return std::make_unique<LabelVolume>(image.shape(), device_); });
  const auto table = tables_.take([] { return std::make_unique<ComponentTable>(); });

  const auto start = std::chrono::steady_clock::now();
  const std::uint32_t count = labeler_->label(
      {.image = view, .rule = rule, .connectivity = connectivity, .labels = labels->data(), .measure = true});
  labeler_->take_table(*table);
  if (filters != Filters{}) {
    const std::vector<std::uint32_t> new_labels = apply_filters(filters, image.shape(), *table);
    if (table->size() < count) labels->renumber(new_labels);
  }
  std::uint64_t voxels = 0;
  for (const Component& component : *table) voxels += component.voxels;
  return {labels, table, rule, connectivity, voxels, std::chrono::steady_clock::now() - start};
}

}  // namespace blobscope
