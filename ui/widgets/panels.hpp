#pragma once

#include "ui/model/workspace.hpp"

class QStatusBar;
class QWidget;

namespace blobscope::ui {

class Canvas;
class ComponentView;
class Exporter;
class Opener;

// Each panel writes the user's changes to the workspace, and shows whatever the workspace then holds.

/// The file's name, shape, spacing and notes.
QWidget* make_image_panel(Document& document, Opener& opener);
/// The join rule, threshold and connectivity.
QWidget* make_rule_panel(Document& document, const ThresholdCurve& curve);
QWidget* make_tolerance_panel(Document& document);
QWidget* make_filter_panel(Workspace& workspace);
QWidget* make_display_panel(Workspace& workspace);
/// The components' total, whether they span the image, and their sizes.
QWidget* make_summary_panel(Document& document);
/// Takes `table` over, and surrounds it with the summary and the buttons that edit and export.
QWidget* make_table_panel(Workspace& workspace, ComponentView* table, Exporter& exporter);
/// Shown while no image is open.
QWidget* make_start_page(Opener& opener);
QStatusBar* make_status_bar(Workspace& workspace, const Canvas& canvas);

}  // namespace blobscope::ui
