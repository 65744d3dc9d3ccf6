#pragma once

#include <filesystem>

#include "app/cli/options.hpp"

namespace blobscope {

/// What the command line asks of the window. Any path may be empty.
struct Launch {
  std::filesystem::path path;
  io::ReadOptions options;
  Settings settings;
  MeasureOptions measuring;
  /// In place of `path`.
  std::filesystem::path edges;
  std::filesystem::path positions;
  GraphOptions graph;
  std::filesystem::path screenshot;
};

/// Runs until the window is closed, or the screenshot is saved, and returns the exit status. Throws Error.
/// `arguments` are the program's own, with which it starts again if OpenGL must be drawn in software.
int show_window(const Launch& launch, char** arguments);

}  // namespace blobscope
