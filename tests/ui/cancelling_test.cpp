#include <QDialogButtonBox>
#include <QDir>
#include <QPushButton>
#include <QStatusBar>
#include <QTest>
#include <semaphore>

#include "engine/io/write.hpp"
#include "tests/support/patterns.hpp"
#include "tests/ui/window_fixture.hpp"

namespace blobscope::ui {
namespace {

class Cancelling : public Window {
 protected:
  /// Keeps the exports that follow waiting, until it is released.
  void hold_exports() {
    document.write({[this](const auto&...) { gate.acquire(); }}, {});
  }

  /// Starts an export over an old file, and returns without waiting for it.
  void start_export(const char* item, const QString& name) {
    write_file(name, "old");
    for (QAction* action : window.findChildren<QAction*>()) {
      if (action->text().remove('&') == item) action->trigger();
    }
    part<QFileDialog>(window).setOption(QFileDialog::DontConfirmOverwrite);
    answer_file_dialog(window, folder.filePath(name));
  }

  void SetUp() override { QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs); }

  std::binary_semaphore gate{0};
};

TEST_F(Cancelling, EachExportLeavesTheOldFileWholeAndTheEditsUnsaved) {
  open(three_boxes());
  enter("min", "150");
  click_row(1);
  push("delete");
  for (const auto& [item, name] : {std::pair{"Export labels…", "old.nii.gz"},
                                   {"Export mask…", "old.tif"},
                                   {"Export table…", "old.csv"},
                                   {"Export mesh…", "old.stl"}}) {
    hold_exports();
    start_export(item, name);
    EXPECT_EQ(text_in("activity"), "Exporting…");
    part<QPushButton>(window, "cancel").click();
    gate.release();
    settle();
    EXPECT_EQ(contents_of(name), "old") << item;
    EXPECT_TRUE(window.statusBar()->currentMessage().startsWith("Cancelled"));
    EXPECT_EQ(window.findChild<QMessageBox*>(), nullptr);
  }
  EXPECT_TRUE(document.has_unsaved_edits());
  EXPECT_EQ(QDir(folder.path()).entryList(QDir::Files).size(), 5);
}

TEST_F(Cancelling, AnExportShowsItsProgressAndStopsMidway) {
  open(testing::spiral({1024, 1024}));
  write_file("old.nii", "old");
  const auto pause_halfway = [&](const auto& path, const auto& source, const auto& result,
                                 Progress progress) {
    progress.report = [this, report = progress.report](double share) {
      report(share);
      if (share == 0.5) gate.acquire();
    };
    io::write_labels(path, source, result, progress);
  };
  document.write({pause_halfway}, folder.filePath("old.nii").toStdString());
  EXPECT_TRUE(QTest::qWaitFor([&] { return window.workspace().activities.percent() == 50; }, 60'000));
  part<QPushButton>(window, "cancel").click();
  gate.release();
  settle();
  EXPECT_EQ(contents_of("old.nii"), "old");
}

TEST_F(Cancelling, AFigureIsGivenUpAndTheViewsComeBack) {
  open(three_boxes());
  enter("min", "220");
  const QPointF point = slice(Pane::axial).centre_of(in_large);
  const QColor before = colour_at(point);
  start_export("Export figure…", "old.png");
  for (int turn = 0; turn < 3; ++turn) QCoreApplication::processEvents();
  part<QDialogButtonBox>(window).button(QDialogButtonBox::Cancel)->click();
  EXPECT_EQ(colour_at(point), before);
  EXPECT_EQ(contents_of("old.png"), "old");
}

TEST_F(Cancelling, ASlowMeasureIsTakenOffShow) {
  open(three_boxes());
  Activities& activities = window.workspace().activities;
  appearance.show_measure(Measure::surface, true);
  // Its outcome waits for the event loop, so holding that up makes it slow.
  while (activities.is_empty()) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
  QTest::qSleep(600);
  activities.end({});
  EXPECT_EQ(text_in("activity"), "Measuring…");
  push("cancel");
  EXPECT_FALSE(appearance.look().measures.contains(Measure::surface));
}

TEST_F(Cancelling, ASlowLabelingGivesTheLastSettingsBack) {
  // Each pass of `directional` gains one turn, so this would take minutes.
  open(testing::spiral({2048, 2048}));
  const Labeling before = document.labeling();
  document.change_settings([](Settings& settings) {
    settings.algorithm = algorithm_named("directional");
    settings.device = Device::cpu;
  });
  ASSERT_TRUE(QTest::qWaitFor([&] { return text_in("activity") == "Labeling…"; }, 60'000));
  push("cancel");
  EXPECT_EQ(document.settings(), before.settings);
  EXPECT_EQ(document.labeling().serial, before.serial);
  EXPECT_EQ(document.problem(), "");
}

}  // namespace
}  // namespace blobscope::ui
