#include "ui/widgets/opener.hpp"

#include <QDialogButtonBox>
#include <QListWidget>

#include "ui/graph/graph_document.hpp"
#include "ui/model/preferences.hpp"
#include "ui/model/text.hpp"
#include "ui/widgets/dialogs.hpp"
#include "ui/widgets/read_forms.hpp"

namespace blobscope::ui {

using Kind = io::ChoiceNeeded::Kind;

std::optional<int>& answer_to(Kind kind, io::ReadOptions& options) {
  return kind == Kind::channel ? options.channel : kind == Kind::time ? options.time : options.series;
}

QString noun_for(Kind kind) {
  return kind == Kind::channel ? "Channel" : kind == Kind::time ? "Time point" : "Series";
}

Opener::Opener(Document& document, GraphDocument& graphs, QWidget& window)
    : document_(document), graphs_(graphs), window_(window) {
  connect(&document, &Document::open_failed, this, &Opener::explain);
  connect(&document, &Document::opened, this,
          [this] { remember_file(text_of(document_.dataset().source.path)); });
  connect(&graphs, &GraphDocument::opened, this, [this] {
    if (const auto& path = graphs_.network()->path; names_edge_list(path)) remember_file(text_of(path));
  });
  connect(&document, &Document::edits_at_stake, this, [this](const std::function<void()>& proceed) {
    if (edits_question_ && edits_question_->isVisible()) return;
    edits_question_ = confirm(window_,
                              "You have deleted components by hand. That holds only for this image, rule and "
                              "connectivity, and would be lost.",
                              "Discard the edits", proceed);
  });
}

void Opener::open(const OpenRequest& request) {
  if (!request.as_underlay && !request.options.raw && names_edge_list(request.path)) {
    document_.cancel_opening();
    return graphs_.open({request.path});
  }
  graphs_.cancel_opening();
  document_.open(request);
}

void Opener::choose_edge_list() {
  choose_file(window_, "Open an edge list", filters_for("Edge lists", io::edge_list_endings()),
              [this](const auto& path) {
                document_.cancel_opening();
                graphs_.open({path});
              });
}

void Opener::choose_image(bool as_underlay) {
  choose_file(window_, as_underlay ? "Lay an image under this one" : "Open an image",
              filters_for("Images", io::readable_endings()),
              [=, this](const auto& path) { open({.path = path, .as_underlay = as_underlay}); });
}

void Opener::choose_series(bool as_underlay) {
  choose_folder(window_, "Open a DICOM series or a folder of slices",
                [=, this](const auto& path) { open({.path = path, .as_underlay = as_underlay}); });
}

void Opener::choose_raw_file() {
  choose_file(window_, "Open raw voxels", {"All files (*)"},
              [this](const auto& path) { ask_raw_layout(window_, document_, {path}); });
}

void Opener::switch_to(Kind kind, std::optional<int> index) {
  OpenRequest request = document_.reopening();
  request.settings.refinement.edits.clear();
  // Time points share a scale of values, channels only a grid, and series nothing.
  if (kind == Kind::channel) {
    request.settings = {.connectivity = request.settings.connectivity,
                        .filters = request.settings.filters,
                        .refinement = {.intensity = request.settings.refinement.intensity},
                        .device = request.settings.device,
                        .slices = request.settings.slices};
  }
  if (kind == Kind::series) request = {request.path};
  answer_to(kind, request.options) = index;
  open(request);
}

void Opener::correct_spacing() { ask_spacing(window_, document_); }

void Opener::explain(const OpenRequest& request, const std::exception_ptr& error) {
  try {
    std::rethrow_exception(error);
  } catch (const io::ChoiceNeeded& choice) {
    ask(request, choice);
  } catch (const io::RawLayoutNeeded&) {
    ask_raw_layout(window_, document_, request);
  } catch (const std::exception& failure) {
    // The engine's advice on which option to give has its own button or menu item here.
    const QString message = failure.what();
    if (const auto advice = message.lastIndexOf(';');
        advice >= 0 && message.mid(advice).contains("--allow-gaps")) {
      OpenRequest lenient = request;
      lenient.options.allow_gaps = true;
      confirm(window_, message.left(advice) + ".", "Stack them anyway", [this, lenient] { open(lenient); });
    } else {
      report(window_,
             QString(message).replace("give --raw-shape and --raw-type", "use File > Open raw voxels"));
    }
  }
}

void Opener::ask(const OpenRequest& request, const io::ChoiceNeeded& choice) {
  if (choice.kind == Kind::stack) {
    OpenRequest stacked = request;
    stacked.options.stack = true;
    confirm(window_,
            name_of_file(request.path) +
                " holds 2D images. To label them one by one, open one and use File > Run on a folder.",
            "Open as one volume", [this, stacked] { open(stacked); });
    return;
  }
  auto* list = new QListWidget;
  for (const std::string& line : choice.choices) list->addItem(QString::fromStdString(line));
  list->setCurrentRow(0);
  list->setMinimumWidth(std::clamp(list->sizeHintForColumn(0) + 24, 320, 900));
  const QDialog* dialog = open_question(
      window_, name_of_file(request.path), "Which " + noun_for(choice.kind).toLower() + " should be opened?",
      {list}, [this, list, answered = request, kind = choice.kind]() mutable {
        answer_to(kind, answered.options) = list->currentRow();
        open(answered);
      });
  connect(list, &QListWidget::itemDoubleClicked, dialog->findChild<QDialogButtonBox*>(),
          &QDialogButtonBox::accepted);
}

}  // namespace blobscope::ui
