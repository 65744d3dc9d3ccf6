#pragma once

#include <QImage>
#include <functional>

namespace blobscope::ui {

class Canvas;

/// Draws the views as they are, 3,840 pixels along the longer side. It goes a piece at a time behind a dialog
/// that can cancel it, and otherwise calls `drawn`, with a null image if the views cannot be drawn.
void draw_figure(Canvas& canvas, const std::function<void(const QImage&)>& drawn);

}  // namespace blobscope::ui
