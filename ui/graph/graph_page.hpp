#pragma once

#include <QSplitter>

#include "ui/graph/graph_document.hpp"
#include "ui/model/workspace.hpp"

namespace blobscope::ui {

class GraphCanvas;

/// The controls, the view and the table of an edge list, and what its menu items do.
class GraphPage : public QSplitter {
 public:
  GraphPage(GraphDocument& document, const Appearance& appearance, QWidget& window);

  GraphDocument& document() const { return document_; }
  GraphCanvas& canvas() const { return *canvas_; }

  void choose_positions();
  void export_groups();
  void copy_command();

 private:
  GraphDocument& document_;
  QWidget& window_;
  GraphCanvas* canvas_;
};

}  // namespace blobscope::ui
