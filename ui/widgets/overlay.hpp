#pragma once

#include "ui/model/view_layout.hpp"
#include "ui/render/volume_camera.hpp"

class QPainter;

namespace blobscope::ui {

/// What is drawn over the views: captions, letters, crosshair, scale bars, axes and the legend.
void paint_overlay(QPainter& painter, const Workspace& workspace, const Views& views,
                   const VolumeCamera& camera, std::int64_t reduction);
/// What a figure leaves out: buttons, and the pointer's read-out.
void paint_controls(QPainter& painter, const Workspace& workspace, const Views& views,
                    std::optional<QPointF> pointer);

/// The button in a view's corner that lets it fill the window.
QRectF maximise_button(const QRectF& frame);

/// Paints each kind of thing once.
void warm_up_overlay(QPainter& painter);

}  // namespace blobscope::ui
