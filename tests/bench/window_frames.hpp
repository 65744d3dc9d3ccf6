#pragma once

#include "ui/widgets/main_window.hpp"

namespace blobscope::ui {

/// Prints the longest time for which the UI thread handles no event while `work` runs.
void print_block(const char* title, const std::function<void()>& work);

// Each of these works the window with mouse events, and prints what it measured.

/// Moves the threshold over its range a step at a time, and waits for each step's frame.
void time_threshold_steps(MainWindow& window, int steps);
/// Moves it without waiting, as a hand does, and counts the frames that show a new labeling.
void time_threshold_drag(MainWindow& window, const char* title);
/// From this point of the canvas, which rotates the 3D view and pans a picture.
void time_view_drag(MainWindow& window, const char* title, QPointF point);

}  // namespace blobscope::ui
