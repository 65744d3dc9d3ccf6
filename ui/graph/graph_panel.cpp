#include "ui/graph/graph_panel.hpp"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QPushButton>
#include <QSlider>
#include <cmath>

#include "ui/graph/graph_canvas.hpp"
#include "ui/model/text.hpp"
#include "ui/widgets/controls.hpp"

namespace blobscope::ui {
namespace {

QWidget* make_file_rows(GraphDocument& document, const std::function<void()>& choose_positions) {
  auto* name = new TextLine("graph_name");
  name->emphasise(1.15);
  QLabel* facts = make_label({}, "faint");
  facts->setObjectName("graph_facts");
  QObject::connect(&document, &GraphDocument::placed, name, [=, &document] {
    const Network& network = *document.network();
    name->set_text(name_of_file(network.path));
    facts->setText(QString("%1, %2%3\n%4")
                       .arg(counted(network.graph->nodes(), "node"), counted(network.graph->edges(), "edge"),
                            network.scores ? "" : ", no scores",
                            document.positions_path().empty()
                                ? "Laid out by its edges"
                                : "Placed by " + name_of_file(document.positions_path())));
  });
  auto* rows = new QWidget;
  QVBoxLayout* column = make_column(rows);
  column->addWidget(name);
  column->addWidget(facts);
  column->addWidget(make_button("positions", "Node positions…", "A table of id, x, y and, optionally, z",
                                choose_positions));
  return rows;
}

QWidget* make_score_rows(GraphDocument& document) {
  constexpr int steps = 1000;
  const auto cut_at = [&document](std::optional<Value> score) {
    document.change_settings([&](GraphSettings& settings) { settings.min_score = score; });
  };
  auto* field = new ValueField("min_score", "no min", "The lowest score kept", cut_at);
  auto* slider = new QSlider(Qt::Horizontal);
  slider->setObjectName("score");
  slider->setToolTip("Keep the edges that score at least this. At the far left, all are kept.");
  slider->setRange(0, steps);
  slider->setSingleStep(10);
  slider->setPageStep(100);
  const auto score_at = [&document](int step) -> std::optional<double> {
    const ValueScale& scale = *document.network()->scores;
    if (step == 0) return {};
    return step == steps ? scale.high : scale.value_at(1.0 * step / steps);
  };
  QObject::connect(slider, &QSlider::valueChanged, slider, [=](int step) { cut_at(score_at(step)); });

  auto* rows = new QWidget;
  QVBoxLayout* column = make_column(rows);
  column->addWidget(make_row("Score from", {field}));
  column->addWidget(slider);
  QObject::connect(&document, &GraphDocument::settings_changed, rows, [=, &document] {
    const std::optional<ValueScale>& scale = document.network()->scores;
    const std::optional<double> score = document.settings().min_score;
    rows->setEnabled(scale.has_value());
    field->show_value(score);
    if (scale && score == score_at(slider->value())) return;
    const QSignalBlocker not_by_the_user(slider);
    slider->setValue(scale && score ? static_cast<int>(std::lround(steps * scale->share_of(*score))) : 0);
  });
  return rows;
}

}  // namespace

QWidget* make_graph_panel(GraphDocument& document, GraphCanvas& canvas,
                          const std::function<void()>& choose_positions) {
  QCheckBox* junctions =
      make_check("remove_junctions", "Remove junctions",
                 "Of a node's incoming edges, keep only the best, and likewise of its outgoing ones",
                 [&document](bool on) {
                   document.change_settings([&](GraphSettings& settings) { settings.remove_junctions = on; });
                 });
  auto* size =
      new ValueField("min_nodes", "no min", "The fewest nodes that a component may have",
                     [&document](std::optional<Value> value) {
                       if (value && !(*value >= 0 && *value < 0x1p63L && *value == std::floor(*value)))
                         throw UsageError("Give a whole number, or nothing.");
                       document.change_settings([&](GraphSettings& settings) {
                         settings.min_size = static_cast<std::uint64_t>(std::max(value.value_or(1), 1.0L));
                       });
                     });
  QObject::connect(&document, &GraphDocument::settings_changed, size, [=, &document] {
    const GraphSettings& settings = document.settings();
    junctions->setChecked(settings.remove_junctions);
    size->show_value(settings.min_size > 1 ? std::optional<Value>(settings.min_size) : std::nullopt);
  });
  QCheckBox* dropped =
      make_check("show_dropped", "Show what is dropped", "Draw the dropped edges and nodes in grey",
                 [&canvas](bool on) { canvas.show_dropped(on); });
  dropped->setChecked(canvas.scene().shows_dropped);

  auto* panel = new QWidget;
  QVBoxLayout* column = make_column(panel);
  column->setContentsMargins(14, 12, 14, 12);
  column->addWidget(make_file_rows(document, choose_positions));
  column->addWidget(make_label("EDGES", "heading"));
  column->addWidget(make_score_rows(document));
  column->addWidget(junctions);
  column->addWidget(make_label("COMPONENTS", "heading"));
  column->addWidget(make_row("Nodes from", {size}));
  column->addWidget(make_label("DISPLAY", "heading"));
  column->addWidget(dropped);
  column->addStretch();
  return panel;
}

}  // namespace blobscope::ui
