#pragma once

#include <QObject>
#include <QPointer>

#include "ui/model/document.hpp"

class QWidget;

namespace blobscope::ui {

class GraphDocument;

/// The dialogs around opening: which file, what it leaves open, and what became of it.
class Opener : public QObject {
 public:
  Opener(Document& document, GraphDocument& graphs, QWidget& window);

  /// A name with the ending of an edge list is opened as one.
  void open(const OpenRequest& request);
  void choose_edge_list();
  void choose_image(bool as_underlay = false);
  void choose_series(bool as_underlay = false);
  void choose_raw_file();
  /// Opens another of the file's channels, time points or series. No index is a colour image's luminance.
  void switch_to(io::ChoiceNeeded::Kind kind, std::optional<int> index);
  void correct_spacing();

 private:
  void explain(const OpenRequest& request, const std::exception_ptr& error);
  void ask(const OpenRequest& request, const io::ChoiceNeeded& choice);

  Document& document_;
  GraphDocument& graphs_;
  QWidget& window_;
  /// A drag would otherwise ask at each of its steps.
  QPointer<QWidget> edits_question_;
};

std::optional<int>& answer_to(io::ChoiceNeeded::Kind kind, io::ReadOptions& options);
/// Such as "Time point".
QString noun_for(io::ChoiceNeeded::Kind kind);

}  // namespace blobscope::ui
