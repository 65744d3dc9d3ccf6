#pragma once

#include "ui/widgets/menus.hpp"

class QStackedWidget;

namespace blobscope::ui {

class GraphDocument;

/// Adds the page for edge lists. While it is on show, its items take the place of the image's in the menus
/// and the status bar.
void add_graph_mode(QMainWindow& window, QStackedWidget& pages, const Menus& menus, GraphDocument& document,
                    Appearance& appearance);

}  // namespace blobscope::ui
