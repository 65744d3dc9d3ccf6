#include <QAbstractButton>
#include <QLineEdit>
#include <QMessageBox>
#include <QTableView>
#include <QTest>

#include "tests/ui/window_fixture.hpp"
#include "ui/widgets/range_slider.hpp"

namespace blobscope::ui {
namespace {

class Editing : public Window {
 protected:
  Editing() {
    open(three_boxes());
    type(window, "min", "100");
    push("connectivity_6");
  }

  void delete_the_large_box() {
    click_row(0);
    push("delete");
  }
};

TEST_F(Editing, RowsAndBlobsAreSelectedTogether) {
  using Labels = std::vector<std::uint32_t>;
  click_row(1);
  click_row(2, Qt::ShiftModifier);
  EXPECT_EQ(selection.labels(), (Labels{1, 2}));
  click_row(1, Qt::ControlModifier);
  EXPECT_EQ(selection.labels(), (Labels{2}));
  selection.move_crosshair(in_large);
  QTest::mouseClick(&canvas, Qt::LeftButton, Qt::ControlModifier,
                    slice(Pane::axial).centre_of(in_large).toPoint());
  EXPECT_EQ(selection.labels(), (Labels{2, 3}));
  EXPECT_EQ(text_in("selected"), "2 selected");
  trigger(window, "Invert the selection");
  EXPECT_EQ(selection.labels(), (Labels{1}));
  QTest::keyClick(&part<QTableView>(window, "table"), Qt::Key_Down);
  EXPECT_EQ(selection.labels(), (Labels{2}));
}

TEST_F(Editing, DeletingAndKeepingCanBeUndoneAndRedone) {
  delete_the_large_box();
  EXPECT_EQ(cells("Voxels"), (QStringList{"256", "125"}));
  click_row(1);
  push("keep");
  EXPECT_EQ(cells("Voxels"), QStringList{"125"});
  EXPECT_EQ(std::ranges::count(canvas.read_labels_back(), 1), 125);
  push("undo");
  push("undo");
  EXPECT_EQ(count(), 3);
  trigger(window, "Redo");
  EXPECT_EQ(cells("Voxels"), (QStringList{"256", "125"}));
}

TEST_F(Editing, EditsOutliveFiltersAndANewSpacing) {
  delete_the_large_box();
  enter("min_size", "200");
  EXPECT_EQ(cells("Voxels"), QStringList{"256"});
  enter("min_size", "");
  push("spacing");
  type(window, "z", "1");
  press_ok();
  EXPECT_EQ(cells("mm³"), (QStringList{"256", "125"}));
  EXPECT_EQ(window.findChild<QMessageBox*>(), nullptr);
}

TEST_F(Editing, RefusedSettingsStopAnExportButNotANewSpacing) {
  delete_the_large_box();
  choose(window, "add_filter", "Mean");
  enter("mean_min", "100");
  enter("mean_max", "50");
  answer("export_table", "table.csv");
  EXPECT_TRUE(part<QMessageBox>(window).text().contains("table.csv was not written"));
  dismiss_message();
  push("spacing");
  type(window, "z", "1");
  press_ok();
  EXPECT_EQ(cells("mm³"), (QStringList{"256", "125"}));
}

TEST_F(Editing, AnotherThresholdAsksOnceBeforeDroppingEdits) {
  delete_the_large_box();
  auto& slider = part<RangeSlider>(window);
  press(slider, slider.point_of(100));
  for (const int value : {140, 150, 160}) drag_to(slider, slider.point_of(value));
  settle();
  EXPECT_EQ(window.findChildren<QMessageBox*>().size(), 1);
  dismiss_message();
  EXPECT_EQ(document.settings().min, 100);
  EXPECT_EQ(cells("Voxels"), (QStringList{"256", "125"}));

  enter("min", "150");
  EXPECT_EQ(part<QLineEdit>(window, "min").text(), "100");
  push("proceed");
  EXPECT_EQ(cells("Voxels"), (QStringList{"2,016", "125"}));
}

TEST_F(Editing, OpeningAndClosingAskUntilTheEditsAreExported) {
  delete_the_large_box();
  open(BLOBSCOPE_DATASETS "/coins.png");
  dismiss_message();
  EXPECT_EQ(text_in("file_name"), "image.nii");
  answer("export_table", "table.csv");
  EXPECT_FALSE(window.close());
  dismiss_message();
  answer("export_mask", "mask.nii");
  EXPECT_EQ(std::ranges::count(labels_in_file(folder.filePath("mask.nii")), 1), 256 + 125);
  EXPECT_TRUE(window.close());
}

TEST_F(Editing, QuittingCanBeConfirmed) {
  delete_the_large_box();
  EXPECT_FALSE(window.close());
  part<QAbstractButton>(window, "proceed").click();
  EXPECT_TRUE(QTest::qWaitFor([&] { return !window.isVisible(); }));
}

}  // namespace
}  // namespace blobscope::ui
