#include "ui/model/measurer.hpp"

namespace blobscope::ui {

Measurer::Measurer(Document& document, Appearance& appearance, Activities& activities)
    : document_(document), appearance_(appearance), activities_(activities) {
  const auto ask = [this] {
    activities_.end(work_);
    wanted_ = missing();
    wanted_.empty() ? job_.cancel() : job_.schedule();
  };
  connect(&document, &Document::labeled, this, [this, ask] {
    const Labeling& labeling = document_.labeling();
    measurements_ = {labeling.result, document_.dataset().source.image,
                     labeling.settings.refinement.intensity};
    ask();
  });
  connect(&activities, &Activities::cancelled, this, [this](const std::stop_token& stop) {
    if (stop == work_.stop) give_up();
  });
  connect(&appearance, &Appearance::changed, this, [this, ask] {
    if (document_.is_open() && missing() != wanted_) ask();
  });
}

std::set<Measure> Measurer::missing() const {
  const Look& look = appearance_.look();
  std::set<Measure> measures = look.measures;
  if (const Column* column = find_column(document_.columns(), look.colour_by))
    measures.insert(column->measure);
  std::erase_if(measures, [&](Measure measure) { return measurements_.has(measure); });
  return measures;
}

void Measurer::give_up() {
  const Column* colouring = find_column(document_.columns(), appearance_.look().colour_by);
  if (colouring && wanted_.contains(colouring->measure)) appearance_.set(&Look::colour_by, "");
  for (const Measure measure : std::set(wanted_)) appearance_.show_measure(measure, false);
}

void Measurer::start() {
  work_ = activities_.begin("Measuring…", std::chrono::milliseconds(500));
  job_.run(
      [taken = measurements_, wanted = wanted_, report = work_.report,
       result = document_.labeling().result](const auto& stop) mutable {
        taken.take(wanted, result, {stop, report});
        return taken;
      },
      [this](auto& outcome) {
        activities_.end(work_);
        try {
          measurements_ = outcome.get();
          wanted_.clear();
          Q_EMIT measured();
        } catch (const std::exception& error) {
          document_.report_failure(QString("The components could not be measured: ") + error.what());
        }
      });
}

}  // namespace blobscope::ui
