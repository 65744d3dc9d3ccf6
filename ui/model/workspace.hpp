#pragma once

#include "ui/model/appearance.hpp"
#include "ui/model/colouring.hpp"
#include "ui/model/component_model.hpp"
#include "ui/model/document.hpp"
#include "ui/model/editor.hpp"
#include "ui/model/selection.hpp"
#include "ui/model/threshold_curve.hpp"

namespace blobscope::ui {

/// All that one window shows. Widgets write to it and follow its signals, and never call each other. Each
/// part hears a signal before those that are listed after it, and before any widget.
struct Workspace {
  Activities activities;
  Document document{activities};
  Selection selection{document};
  Editor editor{document, selection};
  Appearance appearance{document};
  Measurer measurer{document, appearance, activities};
  Colouring colouring{document, appearance, measurer};
  ThresholdCurve curve{document};
  ComponentModel table{document, appearance, measurer};

  bool is_busy() const {
    return !activities.is_empty() || measurer.is_busy() || colouring.is_busy() || curve.is_busy();
  }
};

}  // namespace blobscope::ui
