#pragma once

#include "ui/model/workspace.hpp"

class QActionGroup;
class QMainWindow;
class QMenu;

namespace blobscope::ui {

class Canvas;
class Exporter;
class Opener;

struct Menus {
  QMenu* file;
  QMenu* edit;
  QMenu* view;
  /// The items that work on the image.
  QActionGroup* for_image;
};

/// The menu bar, which also holds every shortcut.
Menus add_menus(QMainWindow& window, Workspace& workspace, Opener& opener, Exporter& exporter,
                Canvas& canvas);

}  // namespace blobscope::ui
