#include <QHeaderView>
#include <QTableView>
#include <QTest>

#include "tests/ui/window_fixture.hpp"

namespace blobscope::ui {
namespace {

class Viewing : public Window {
 protected:
  void open_boxes(const Image& image = three_boxes()) {
    open(image);
    type(window, "min", "100");
    appearance.set(&Look::opacity, 1.0);
    appearance.set(&Look::crosshair, false);
    push("connectivity_6");
  }

  std::string cell(int row, int column) {
    return table.model()->index(row, column).data().toString().toStdString();
  }

  QTableView& table = part<QTableView>(window, "table");
};

TEST_F(Viewing, EachSliceShowsTheBlobInItsTablesColour) {
  open_boxes();
  selection.move_crosshair(in_large);
  for (const Pane pane : slice_panes) {
    EXPECT_EQ(colour_at(slice(pane).centre_of(in_large)), colour_of_label(3));
    EXPECT_EQ(colour_at(slice(pane).centre_of({18, 20, 20})).saturation(), 0);
  }
  const QRectF coronal = slice(Pane::coronal).image;
  EXPECT_NEAR(coronal.height() / coronal.width(), 23 * 2.0 / 41, 1e-9);
}

TEST_F(Viewing, ThePatientsRightIsOnTheLeftHoweverTheFileIsStored) {
  for (const double direction : {1, -1}) {
    Image image = three_boxes();
    image.geometry.affine[0][0] = direction;
    open_boxes(image);
    const SliceView axial = slice(Pane::axial);
    EXPECT_EQ(axial.plane.letters, "RLAP");
    // The large box lies at high x and high y, so to the patient's right if x runs that way, and in front.
    const QPointF share(direction > 0 ? 0.3 : 0.7, 0.3);
    const QPointF point(share.x() * axial.image.width(), share.y() * axial.image.height());
    EXPECT_EQ(colour_at(axial.image.topLeft() + point), colour_of_label(3));
  }
}

TEST_F(Viewing, TheTableSortsAndIsLinkedBothWays) {
  open_boxes();
  EXPECT_EQ((std::array{cell(0, 0), cell(0, 1), cell(0, 2), cell(0, 3)}),
            (std::array<std::string, 4>{"3", "2,016", "4,032", "28.5"}));
  click(canvas, slice(Pane::axial).centre_of(in_large));
  EXPECT_EQ(table.currentIndex().row(), 0);

  table.sortByColumn(1, Qt::AscendingOrder);
  EXPECT_EQ(cell(0, 1), "125");
  EXPECT_EQ(table.currentIndex().row(), 2);

  click_row(0);
  EXPECT_EQ(selection.label(), 2);
  EXPECT_EQ(selection.crosshair(), in_small);
}

TEST_F(Viewing, ASelectedBlobKeepsItsColourAndSelectionWhenItsNumberChanges) {
  open_boxes();
  click(canvas, slice(Pane::axial).centre_of(in_large));
  const QColor before = colour_of_label(3);
  enter("min", "220");
  EXPECT_EQ(selection.label(), 1);
  EXPECT_EQ(table.currentIndex().row(), 0);
  EXPECT_EQ(colour_at(slice(Pane::axial).centre_of(in_large)), before);
}

TEST_F(Viewing, AColumnGivesTheColoursWithoutRelabeling) {
  open_boxes();
  const std::uint64_t serial = document.labeling().serial;
  choose(window, "colour_by", "Mean");
  const Legend legend = window.workspace().colouring.legend().value();
  EXPECT_EQ(std::pair(legend.low, legend.high), std::pair(120.0, 250.0));
  EXPECT_EQ(colour_at(slice(Pane::axial).centre_of(in_large)),
            QColor(rgb_of(swatch_count - 1, Palette::gradient)));
  EXPECT_EQ(colour_of_label(1), QColor(rgb_of(1, Palette::gradient)));
  EXPECT_EQ(document.labeling().serial, serial);
}

TEST_F(Viewing, TouchingComponentsNeverLookAlikeAtRest) {
  Image tiles(VoxelType::u16, {120, 120});
  for (int index = 0; auto& value : tiles.values<std::uint16_t>()) {
    value = static_cast<std::uint16_t>(1 + index % 120 / 4 + index / 480 * 30);
    ++index;
  }
  open(tiles);
  const std::vector<Contact> contacts = find_contacts(*document.labeling().result.labels);
  ASSERT_EQ(contacts.size(), 2 * 29 * 30 + 2 * 29 * 29);
  const auto alike = [&](const Contact& pair) {
    return look_alike(colour_of_label(pair.first).rgb(), colour_of_label(pair.second).rgb());
  };
  EXPECT_EQ(std::ranges::count_if(contacts, alike), 0);
  trigger(window, "Colour-blind-safe colours");
  EXPECT_EQ(std::ranges::count_if(contacts,
                                  [&](const Contact& pair) {
                                    return colour_of_label(pair.first) == colour_of_label(pair.second);
                                  }),
            0);
}

TEST_F(Viewing, TheNextWindowHasTheSameSizeAndPalette) {
  open(BLOBSCOPE_DATASETS "/coins.png");
  trigger(window, "Colour-blind-safe colours");
  window.close();
  MainWindow next;
  EXPECT_EQ(next.size(), window.size());
  EXPECT_EQ(next.workspace().appearance.look().palette, Palette::colour_blind_safe);
}

TEST_F(Viewing, AScreenshotHasTheCaptions) {
  open_boxes();
  const QRect frame = slice(Pane::axial).frame.toRect();
  const QImage corner =
      window.grab().toImage().copy(QRect(canvas.mapTo(&window, frame.topLeft()), QSize(60, 24)));
  int bright = 0;
  for (int index = 0; index < 60 * 24; ++index)
    bright += corner.pixelColor(index % 60, index / 60).lightness() > 150;
  EXPECT_GT(bright, 20);
}

TEST_F(Viewing, ARingIsShownAtOneOfItsOwnVoxels) {
  Image ring(VoxelType::u8, {15, 15});
  std::ranges::fill(ring.values<std::uint8_t>(), 1);
  fill_box<std::uint8_t>(ring, {2, 2, 0}, {12, 12, 0}, 0);
  open(ring);
  click_row(0);
  EXPECT_EQ(selection.label(), 1);
}

TEST_F(Viewing, TheVolumeCanBePickedRotatedIsolatedAndCut) {
  open_boxes();
  selection.select(3);
  canvas.zoom_to_selection();
  selection.clear();
  const QPointF middle = canvas.views().volume->center();
  EXPECT_NEAR(colour_at(middle).hue(), colour_of_label(3).hue(), 4);
  click(canvas, middle);
  EXPECT_EQ(selection.label(), 3);
  EXPECT_EQ(selection.crosshair()[1], 39) << "the front face";

  press(canvas, middle);
  drag_to(canvas, middle + QPointF(450, 0));
  release(canvas, middle + QPointF(450, 0));
  selection.select(3);
  push("isolate");
  EXPECT_EQ(canvas.pick(middle).value_or(Voxel{})[1], 24) << "the back face";

  selection.move_crosshair(in_large);
  choose(window, "cut", 2);
  EXPECT_EQ(canvas.pick(middle).value_or(Voxel{})[1], in_large[1]);

  selection.move_crosshair(in_dim);
  canvas.reset_views();
  EXPECT_EQ(colour_at(slice(Pane::axial).centre_of(in_dim)).saturation(), 0) << "hidden by the isolation";
}

TEST_F(Viewing, TheWheelStepsAndZoomsAndADoubleClickMaximises) {
  open_boxes();
  const QPointF point = slice(Pane::axial).centre_of(in_large);
  const auto turn = [&](Qt::KeyboardModifier modifier) {
    QWheelEvent event(point, point, {}, {0, 240}, {}, modifier, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(&canvas, &event);
  };
  turn(Qt::NoModifier);
  EXPECT_EQ(slice(Pane::axial).slice, 13);
  const double width = slice(Pane::axial).image.width();
  turn(Qt::ControlModifier);
  EXPECT_GT(slice(Pane::axial).image.width(), width);
  EXPECT_LT((slice(Pane::axial).centre_of(in_large) - point).manhattanLength(), 0.01);

  QTest::mouseDClick(&canvas, Qt::LeftButton, {}, point.toPoint());
  EXPECT_EQ(slice(Pane::axial).frame, canvas.rect());
}

TEST_F(Viewing, ALargeVolumesSlicesAreRightAtOnceAndTheRestFollows) {
  Image image = filled<std::uint8_t>({270, 260, 250}, 0);
  fill_box<std::uint8_t>(image, {100, 100, 100}, {200, 200, 249}, 1);
  fill_box<std::uint8_t>(image, {20, 20, 120}, {250, 240, 130}, 2);
  open(image);
  appearance.set(&Look::opacity, 1.0);
  appearance.set(&Look::crosshair, false);
  document.change_settings([](Settings& settings) {
    settings.device = Device::cpu;
    settings.filters.largest = 1;
  });
  ASSERT_TRUE(QTest::qWaitFor([&] { return count() == 1; }));
  const QImage first_frame = canvas.grabFramebuffer();
  for (const Pane pane : {Pane::coronal, Pane::sagittal}) {
    const auto shown_at = [&](const Voxel& voxel) {
      return first_frame.pixelColor((slice(pane).centre_of(voxel) * canvas.devicePixelRatioF()).toPoint());
    };
    EXPECT_EQ(shown_at({180, 180, 200}), colour_of_label(1));
    EXPECT_EQ(shown_at({180, 180, 110}).saturation(), 0);
  }
  settle();
  EXPECT_EQ(canvas.read_labels_back(), labels_from_cpu(document));
}

}  // namespace
}  // namespace blobscope::ui
