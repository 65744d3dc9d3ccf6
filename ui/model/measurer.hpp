#pragma once

#include <QObject>

#include "ui/model/appearance.hpp"
#include "ui/model/idle_job.hpp"

namespace blobscope::ui {

/// Takes the measures that are on show and need a pass over the labels, so that they never slow a drag.
class Measurer : public QObject {
  Q_OBJECT

 public:
  Measurer(Document& document, Appearance& appearance, Activities& activities);

  /// Of the document's labeling. Until `measured`, some measures may be missing.
  const Measurements& measurements() const { return measurements_; }
  bool is_busy() const { return job_.is_pending(); }

 Q_SIGNALS:
  void measured();

 private:
  std::set<Measure> missing() const;
  void start();
  /// Takes the columns that are being measured off show.
  void give_up();

  Document& document_;
  Appearance& appearance_;
  Activities& activities_;
  Progress work_;
  Measurements measurements_;
  std::set<Measure> wanted_;
  IdleJob job_{[this] { start(); }};
};

}  // namespace blobscope::ui
