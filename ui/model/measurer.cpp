#include "ui/model/measurer.hpp"

namespace blobscope::ui {

Measurer::Measurer(Document& document, const Appearance& appearance)
    : document_(document), appearance_(appearance) {
  const auto ask = [this] {
    wanted_ = missing();
    wanted_.empty() ? job_.cancel() : job_.schedule();
  };
  connect(&document, &Document::labeled, this, [this, ask] {
    const Labeling& labeling = document_.labeling();
    measurements_ = {labeling.result, document_.dataset().source.image,
                     labeling.settings.refinement.intensity};
    ask();
  });
  connect(&appearance, &Appearance::changed, this, [this, ask] {
    if (document_.is_open() && missing() != wanted_) ask();
  });
}

std::set<Measure> Measurer::missing() const {
  const Look& look = appearance_.look();
  std::set<Measure> measures = look.measures;
  if (const Column* column = find_column(document_.dataset().columns, look.colour_by))
    measures.insert(column->measure);
  std::erase_if(measures, [&](Measure measure) { return measurements_.has(measure); });
  return measures;
}

void Measurer::start() {
  job_.run(
      [taken = measurements_, wanted = wanted_,
       result = document_.labeling().result](const auto& stop) mutable {
        taken.take(wanted, result, {stop});
        return taken;
      },
      [this](auto& outcome) {
        try {
          measurements_ = outcome.get();
          wanted_.clear();
          Q_EMIT measured();
        } catch (const std::exception& error) {
          Q_EMIT document_.failed(QString("The components could not be measured: ") + error.what());
        }
      });
}

}  // namespace blobscope::ui
