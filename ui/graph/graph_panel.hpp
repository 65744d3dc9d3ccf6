#pragma once

#include <functional>

class QWidget;

namespace blobscope::ui {

class GraphCanvas;
class GraphDocument;

/// The file, the score cut, the junction switch and the smallest size.
QWidget* make_graph_panel(GraphDocument& document, GraphCanvas& canvas,
                          const std::function<void()>& choose_positions);

}  // namespace blobscope::ui
