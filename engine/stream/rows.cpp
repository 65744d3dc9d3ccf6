#include "engine/stream/rows.hpp"

#include "engine/measure/filters.hpp"

namespace blobscope::stream {

void Rows::add(std::uint32_t row, const Rows& others, std::uint32_t other) {
  if (!table.empty()) table[row].add(others.table[other]);
  if (!intensities.empty()) intensities[row].add(others.intensities[other]);
}

void Rows::keep(std::span<const std::uint32_t> kept) {
  if (!table.empty()) keep_rows(kept, table);
  if (!intensities.empty()) keep_entries(kept, intensities);
  if (!classes.empty()) keep_entries(kept, classes);
  if (!forms.empty()) keep_entries(kept, forms);
}

Measurements measurements_of(const Rows& rows, const std::shared_ptr<const Image>& image) {
  Measurements measurements;
  measurements.image = measurements.values = image;
  measurements.table = {std::shared_ptr<void>(), &rows.table};
  measurements.intensities =
      std::make_shared<std::vector<Intensity>>(intensities_of(rows.intensities, rows.table));
  measurements.class_values = {std::shared_ptr<void>(), &rows.classes};
  measurements.forms = {std::shared_ptr<void>(), &rows.forms};
  measurements.classes = !rows.classes.empty();
  return measurements;
}

void StoredRows::store(const Rows& rows, ScratchFile& file) {
  file.store(rows.table, table);
  file.store(rows.intensities, intensities);
  file.store(rows.classes, classes);
  file.store(rows.forms, forms);
}

Rows StoredRows::load(const ScratchFile& file) const {
  return {file.load<ComponentTable>(table), file.load<std::vector<IntensitySum>>(intensities),
          file.load<std::vector<Value>>(classes), file.load<std::vector<Form>>(forms)};
}

}  // namespace blobscope::stream
