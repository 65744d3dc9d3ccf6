#pragma once

#include "ui/learn/classroom.hpp"

class QMenu;

namespace blobscope::ui {

/// Makes the menu offer the ways to export the run. Each writes numbered 1920 × 1080 pictures into a new
/// folder, behind a dialog that can cancel it.
void offer_exports(QMenu& menu, Classroom& classroom);

}  // namespace blobscope::ui
