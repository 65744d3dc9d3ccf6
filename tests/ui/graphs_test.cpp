#include <QClipboard>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QProcess>
#include <QSlider>
#include <QTableView>
#include <QTest>
#include <QWheelEvent>

#include "tests/ui/window_fixture.hpp"
#include "ui/graph/graph_canvas.hpp"

namespace blobscope::ui {
namespace {

class Graphs : public Window {
 protected:
  /// A track 10-20-30-40 with a weak branch to 50, a track 60-70 that a weaker edge ties to it, and a pair
  /// apart.
  void open_tracks() {
    write_file("edges.csv",
               "from;to;score\n10;20;0,9\n20;30;0,8\n30;40;1\n20;50;0,4\n40;60;0,2\n60;70;0,7\n"
               "9007199254740993;80;0\n");
    trigger(window, "Open edge list…");
    answer_file_dialog(window, folder.filePath("edges.csv"));
    settle();
  }

  QStringList column(int index) {
    QStringList texts;
    for (int row = 0; row < table.model()->rowCount(); ++row)
      texts << table.model()->index(row, index).data().toString();
    return texts;
  }

  /// Nodes are counted in the order of their ids.
  QPointF place_of(int node) { return view.scene().projected().at(node); }
  QColor colour_of_node(int node) {
    settle();
    const QPointF pixel = place_of(node) * view.devicePixelRatioF();
    return view.grab().toImage().pixelColor(static_cast<int>(pixel.x()), static_cast<int>(pixel.y()));
  }
  QColor swatch_in_row(int row) {
    return table.model()->index(row, 0).data(Qt::DecorationRole).value<QColor>();
  }

  GraphCanvas& view = part<GraphCanvas>(window);
  QTableView& table = part<QTableView>(window, "groups");
};

TEST_F(Graphs, TheScoreJunctionsAndSizeRegroupAtOnce) {
  open_tracks();
  EXPECT_EQ(text_in("group_count"), "2 components");
  EXPECT_EQ(column(1), (QStringList{"7", "2"}));
  EXPECT_EQ(column(4), (QStringList{"0.2", "0"}));
  const QColor main_colour = colour_of_node(0);
  EXPECT_EQ(main_colour, swatch_in_row(0));

  for (int step = 1; step <= 300; ++step) part<QSlider>(window, "score").setValue(step);
  settle();
  EXPECT_EQ(part<QLineEdit>(window, "min_score").text(), "0.3");
  EXPECT_EQ(column(1), (QStringList{"5", "2", "1", "1"}));
  EXPECT_EQ(column(3), (QStringList{"10", "60", "80", "9007199254740993"}));
  EXPECT_EQ(colour_of_node(0), main_colour);
  EXPECT_EQ(colour_of_node(5), swatch_in_row(1));
  EXPECT_NE(colour_of_node(5), main_colour);

  push("remove_junctions");
  enter("min_nodes", "2");
  EXPECT_EQ(column(1), (QStringList{"4", "2"}));
  EXPECT_EQ(column(2), (QStringList{"3", "1"}));
  EXPECT_EQ(text_in("kept"), "4 of 7 edges kept");
  EXPECT_LT(colour_of_node(4).value(), 80) << "a dropped node is grey";
  push("show_dropped");
  EXPECT_EQ(colour_of_node(4), QColor(ground_rgb));
}

TEST_F(Graphs, TheTableAndTheViewShareASelectionThatOutlivesTheNumbers) {
  open_tracks();
  enter("min_score", "0.5");
  const QColor unselected = colour_of_node(0);
  click(view, place_of(6));
  EXPECT_LT(colour_of_node(0).value(), unselected.value() / 2);
  const auto selected_id = [&] { return table.selectionModel()->selectedRows(3).value(0).data().toString(); };
  EXPECT_EQ(selected_id(), "60");
  enter("min_nodes", "2");
  EXPECT_EQ(selected_id(), "60");

  QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                    table.visualRect(table.model()->index(0, 1)).center());
  EXPECT_EQ(colour_of_node(0), unselected);
  EXPECT_NE(colour_of_node(6), swatch_in_row(1));
  trigger(window, "Select nothing");
  EXPECT_FALSE(table.selectionModel()->hasSelection());
}

TEST_F(Graphs, PositionsComeFromASecondFileThatNoExportReplaces) {
  open_tracks();
  const QByteArray positions = "id,x,y\n10,0,0\n20,1,0\n30,2,0\n40,3,0\n50,1,1\n60,4,0\n70,5,0\n80,0,2\n";
  write_file("few.csv", positions);
  answer("positions", "few.csv");
  EXPECT_TRUE(part<QMessageBox>(window).text().contains("9007199254740993"));
  dismiss_message();

  write_file("nodes.csv", positions + "9007199254740993,5,2\n");
  answer("positions", "nodes.csv");
  const QPointF unit = place_of(1) - place_of(0);
  EXPECT_GT(unit.x(), 50);
  EXPECT_LT((place_of(8) - place_of(0) - QPointF(5, -2) * unit.x()).manhattanLength(), 0.01);
  window.graphs().write_groups(folder.filePath("nodes.csv").toStdString());
  settle();
  EXPECT_TRUE(part<QMessageBox>(window).isVisible());
  EXPECT_TRUE(contents_of("nodes.csv").startsWith(positions));
}

TEST_F(Graphs, TheExportAndTheCopiedCommandAgree) {
  open_tracks();
  enter("min_score", "0.3");
  push("remove_junctions");
  enter("min_nodes", "2");
  answer("export_groups", "ours.csv");
  EXPECT_EQ(contents_of("ours.csv"), "node,component\n10,1\n20,1\n30,1\n40,1\n60,2\n70,2\n");
  trigger(window, "Copy as command line");
  EXPECT_EQ(QProcess::execute(
                "sh", {"-c", QGuiApplication::clipboard()->text() + " -o " + folder.filePath("theirs.csv")}),
            0);
  EXPECT_EQ(contents_of("theirs.csv"), contents_of("ours.csv"));
}

TEST_F(Graphs, ABadRowIsNamedAndAnImageWaitsBehindAGraph) {
  open(three_boxes());
  enter("min", "150");
  click_row(0);
  open_tracks();
  EXPECT_THROW(trigger(window, "Delete the selection"), std::runtime_error);

  write_file("bad.csv", "1,2\n3,4\n5,x\n");
  QMimeData dropped;
  dropped.setUrls({QUrl::fromLocalFile(folder.filePath("bad.csv"))});
  QDropEvent drop({}, Qt::CopyAction, &dropped, {}, {});
  static_cast<QObject&>(window).event(&drop);
  settle();
  EXPECT_TRUE(part<QMessageBox>(window).text().contains("line 3"));
  dismiss_message();
  EXPECT_EQ(text_in("graph_name"), "edges.csv");

  trigger(window, "Back to the image");
  trigger(window, "Delete the selection");
  EXPECT_EQ(count(), 1);
}

TEST_F(Graphs, ACrowdIsDrawnAtEveryZoom) {
  // A lattice whose rows are the components, with edges that run far out of sight.
  constexpr int side = 120;
  QByteArray edges;
  QByteArray nodes;
  for (int node = 0; node < side * side; ++node) {
    nodes += QString("%1,%2,%3\n").arg(node).arg(node % side).arg(node / side).toUtf8();
    edges += QString("%1,%2\n").arg(node).arg(node / side * side).repeated(4).toUtf8();
  }
  write_file("edges.csv", edges);
  write_file("nodes.csv", nodes);
  window.graphs().open(
      {folder.filePath("edges.csv").toStdString(), folder.filePath("nodes.csv").toStdString()});
  settle();
  constexpr int middle = side * side / 2 + side / 2;
  for (int turn = 0; turn < 4; ++turn) {
    for (const int row : {side / 2, side / 2 + 1})
      EXPECT_EQ(colour_of_node(row * side + side / 2), swatch_in_row(row));
    QWheelEvent zoom(place_of(middle), {}, {}, {0, 480}, {}, {}, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(&view, &zoom);
  }
}

TEST_F(Graphs, ALayoutKeepsLinkedNodesClose) {
  // A ring too large for the exact forces, and a small one, with no scores. Neither follows the order of the
  // ids.
  QByteArray edges;
  for (const auto& [first, size] : {std::pair{0, 1201}, {2000, 41}}) {
    for (int node = 0; node < size; ++node)
      edges += QString("%1 %2\n").arg(first + node).arg(first + (node + 17) % size).toUtf8();
  }
  write_file("rings.txt", edges);
  window.graphs().open({folder.filePath("rings.txt").toStdString()});
  settle();
  EXPECT_FALSE(part<QSlider>(window, "score").isEnabled());
  const std::vector<QPointF> points = view.scene().projected();
  for (const auto& [first, size] : {std::pair{0, 1201}, {1201, 41}}) {
    const auto length_with_step = [&](int step) {
      double sum = 0;
      for (int node = 0; node < size; ++node)
        sum += QLineF(points[first + node], points[first + (node + step) % size]).length();
      return sum;
    };
    EXPECT_LT(length_with_step(17), length_with_step(17 * (size / 2)) / 2) << size;
  }
}

}  // namespace
}  // namespace blobscope::ui
