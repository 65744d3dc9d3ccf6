#pragma once

#include <QTableView>

#include "ui/graph/graph_document.hpp"

namespace blobscope::ui {

class GroupModel;

/// The graph's components, a row each. It shows and changes the document's selection.
class GroupTable : public QTableView {
 public:
  explicit GroupTable(GraphDocument& document);

  void set_palette(Palette palette);

 protected:
  void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;

 private:
  void follow_selection(bool reveal);

  GraphDocument& document_;
  GroupModel* model_;
  /// The table and the document are being brought into step.
  bool following_ = false;
};

}  // namespace blobscope::ui
