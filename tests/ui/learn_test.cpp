#include <gmock/gmock.h>

#include <QComboBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QSlider>
#include <QSpinBox>
#include <QTest>

#include "engine/core/error.hpp"
#include "tests/ui/window_fixture.hpp"
#include "ui/learn/forest_layout.hpp"
#include "ui/learn/learn_view.hpp"
#include "ui/learn/stage.hpp"

namespace blobscope::ui {
namespace {

using classic::Method;
using classic::Preset;
using testing::HasSubstr;

class Learn : public Window {
 protected:
  Learn() { trigger(window, "Learn mode"); }

  /// To whichever widget has the focus, as from a keyboard.
  void key(Qt::Key code, Qt::KeyboardModifiers modifiers = {}) {
    QTest::keyClick(window.focusWidget(), code, modifiers);
  }
  std::string label_text(const char* name) { return part<QLabel>(window, name).text().toStdString(); }
  LearnView& view() { return dynamic_cast<LearnView&>(part(window, "learn_view")); }
  Classroom& room() { return view().classroom(); }
  Stage& stage() { return dynamic_cast<Stage&>(part(window, "stage")); }

  /// Learn mode is entered again afterwards.
  void open_bar() {
    Image image = filled<std::uint8_t>({100, 80}, 0);
    fill_box<std::uint8_t>(image, {10, 20, 0}, {11, 60, 0}, 1);
    open(image);
    EXPECT_FALSE(view().isVisible());
    trigger(window, "Learn mode");
  }
};

TEST_F(Learn, EveryStepHasItsSentenceItsLineAndItsPhase) {
  for (const Method method : classic::all_methods) {
    room().choose_method(method);
    const Lesson& lesson = lesson_of(method);
    QSet<QString> unused;
    for (const CodeLine& line : lesson.code) unused += QSet(line.actions.begin(), line.actions.end());
    const QSet<QString> actions = unused;
    for (const Preset preset : classic::all_presets) {
      room().choose_preset(preset, 12);
      room().choose_connectivity(
          connectivity_for(method, preset == Preset::noise ? Connectivity::c8 : Connectivity::c4));
      for (classic::Replay replay = room().replays().front(); !replay.is_over();) {
        replay.seek(replay.position() + 1);
        ASSERT_TRUE(actions.contains(replay.step()->action)) << replay.step()->action;
        unused.remove(replay.step()->action);
        ASSERT_THAT(sentence_for(replay).toStdString(), testing::MatchesRegex("[^{}]+\\."))
            << replay.step()->action;
        ASSERT_NE(phase_title(replay.trace(), replay.trace().phase_of(replay.position() - 1)), "");
      }
    }
    EXPECT_TRUE(unused.isEmpty()) << name_of(method);
  }
}

TEST_F(Learn, TheKeysStepJumpAndPlay) {
  key(Qt::Key_5);
  EXPECT_EQ(room().setup().method, Method::buf);
  EXPECT_EQ(room().setup().connectivity, Connectivity::c8);
  const QImage start = stage().grab().toImage();
  key(Qt::Key_Right);
  EXPECT_EQ(room().time(), 1);
  EXPECT_NE(stage().grab().toImage(), start);
  key(Qt::Key_PageDown);
  EXPECT_STREQ(room().replays().front().step()->action, "merge");
  key(Qt::Key_Right);
  EXPECT_STREQ(room().replays().front().step()->action, "compress");
  key(Qt::Key_PageUp);
  key(Qt::Key_PageUp);
  key(Qt::Key_Left);
  EXPECT_EQ(stage().grab().toImage(), start);
  part<QSlider>(window, "scrubber").setValue(7);
  EXPECT_EQ(room().replays().front().position(), 7);
  for (int faster = 0; faster < 6; ++faster) key(Qt::Key_Plus);
  key(Qt::Key_Space);
  EXPECT_TRUE(QTest::qWaitFor([&] { return room().replays().front().is_over(); }));
  EXPECT_EQ(part<QPushButton>(window, "play").text(), "Play");
}

TEST_F(Learn, ADrawingOutlivesThePresets) {
  choose(window, "preset", "Empty");
  press(stage(), stage().point_of({1, 2}));
  drag_to(stage(), stage().point_of({5, 2}));
  release(stage(), stage().point_of({5, 2}));
  key(Qt::Key_Down, Qt::ShiftModifier);
  key(Qt::Key_Down, Qt::ShiftModifier);
  key(Qt::Key_Return);
  classic::Grid drawn{8, 8};
  std::fill_n(&drawn.at(1, 2), 5, 1);
  drawn.at(0, 1) = 1;
  EXPECT_EQ(room().setup().grid, drawn);
  choose(window, "preset", "Spiral");
  EXPECT_EQ(room().setup().grid, make_preset(Preset::spiral, 8));
  choose(window, "preset", "Your own");
  EXPECT_EQ(room().replays().front().trace().grid, drawn);
}

TEST_F(Learn, UnionFindWinsTheRaceOnTheSpiral) {
  choose(window, "preset", "Spiral");
  choose(window, "side", "32 × 32");
  choose(window, "method", "Directional propagation");
  choose(window, "rival", "against HA4");
  while (!room().replays().back().is_over()) key(Qt::Key_Right);
  EXPECT_LT(room().time(), room().duration() / 4);
  const std::vector<classic::Replay> finish = room().replays();
  key(Qt::Key_Right);
  key(Qt::Key_Left);
  EXPECT_TRUE(room().replays() == finish);
}

TEST_F(Learn, RefusesWhatAnAlgorithmCannotDo) {
  choose(window, "method", "HA4");
  choose(window, "neighbours", "8-connected");
  EXPECT_THAT(label_text("refusal"), HasSubstr("connectivity 4"));
  EXPECT_EQ(part<QComboBox>(window, "neighbours").currentText(), "4-connected");
  choose(window, "rival", "against Block-based union-find");
  EXPECT_THAT(label_text("refusal"), HasSubstr("cannot race"));
  EXPECT_FALSE(room().is_race());
}

TEST_F(Learn, EachQuestionTakesTheAnswerThatItsExplanationArguesFor) {
  // Worked out from the presets, for each method in turn.
  const std::vector<int> answers{3, 1, 1, 2, 6, 8, 4, 33, 1, 1, 1, 1, 1, 2};
  auto answer = answers.begin();
  for (const Method method : classic::all_methods) {
    room().choose_method(method);
    for (std::size_t question = 0; question < lesson_of(method).questions.size(); ++question) {
      key(Qt::Key_Q);
      ASSERT_TRUE(room().prediction());
      const std::size_t before = room().time();
      type(window, "guess", QString::number(*answer++));
      EXPECT_THAT(label_text("verdict"), testing::StartsWith("Right")) << name_of(method) << ' ' << question;
      EXPECT_EQ(room().time(), before + 1);
    }
  }
  key(Qt::Key_Q);
  type(window, "guess", "77");
  EXPECT_THAT(label_text("verdict"), testing::StartsWith("Not quite: it is 1."));
}

TEST_F(Learn, CropsTheOpenImageUpToTheLimit) {
  push("crop");
  EXPECT_THAT(label_text("refusal"), HasSubstr("No image is open"));
  open_bar();
  push("crop");
  part<QSpinBox>(window, "width").setValue(65);
  EXPECT_THAT(label_text("crop_refusal"), HasSubstr("64 × 64"));
  EXPECT_FALSE(part<QDialogButtonBox>(window).button(QDialogButtonBox::Ok)->isEnabled());
  for (const auto& [name, value] : {std::pair{"width", 3}, {"height", 2}, {"left", 9}, {"top", 19}}) {
    part<QSpinBox>(window, name).setValue(value);
  }
  press_ok();
  EXPECT_EQ(room().setup().grid, (classic::Grid{3, 2, {0, 0, 0, 0, 1, 1}}));
}

TEST_F(Learn, ItsKeysLeaveTheHiddenImageAlone) {
  open_bar();
  window.activateWindow();
  ASSERT_TRUE(QTest::qWaitForWindowActive(&window));
  selection.select_all();
  key(Qt::Key_Delete);
  EXPECT_TRUE(document.settings().refinement.edits.empty());
  key(Qt::Key_F2);
  ASSERT_TRUE(canvas.isVisible());
  QTest::keyClick(&canvas, Qt::Key_Delete);
  settle();
  EXPECT_EQ(count(), 0);
}

TEST_F(Learn, TimesEveryAlgorithmOnTheOpenImage) {
  open_bar();
  key(Qt::Key_T);
  push("time_image");
  EXPECT_TRUE(QTest::qWaitFor([&] { return label_text("timing_status") != "Timing…"; }, 60000));
  EXPECT_THAT(label_text("timing_status"),
              testing::StartsWith(gpu_status().usable ? "12 medians" : "7 medians"));
  part<QAbstractButton>(window, "time_large").click();
  push("stop_timing");
  EXPECT_EQ(label_text("timing_status"), "Cancelled.");
}

TEST_F(Learn, ShowsEachConnectivityOnTheSameCells) {
  key(Qt::Key_N);
  const QWidget& page = part(window, "neighbour_page");
  EXPECT_EQ(page.accessibleDescription(),
            "4-connected: 5 components; 8-connected: 2 components; 6-connected: 3 components; "
            "18-connected: 2 components; 26-connected: 1 component");
  key(Qt::Key_Return);
  key(Qt::Key_Space);
  key(Qt::Key_Return);
  EXPECT_EQ(page.accessibleDescription(),
            "4-connected: 4 components; 8-connected: 3 components; 6-connected: 3 components; "
            "18-connected: 3 components; 26-connected: 3 components");
}

TEST_F(Learn, ExportsNumberedFramesAndKeepsEarlierOnes) {
  const auto start = [&](const QString& item) {
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    auto& menu = part<QMenu>(part(window, "learn_view"));
    Q_EMIT menu.aboutToShow();
    for (QAction* action : menu.actions()) {
      if (action->text().startsWith(item)) action->trigger();
    }
    answer_file_dialog(window, folder.path());
  };
  room().choose_method(Method::two_pass);
  room().seek(5);
  start("The end of each phase");
  ASSERT_TRUE(QTest::qWaitFor([&] { return window.findChild<QMessageBox*>() != nullptr; }, 60'000));
  dismiss_message();
  const QDir first(folder.filePath(QString::fromUtf8(name_of(Method::two_pass))));
  EXPECT_EQ(first.entryList(QDir::Files).size(), room().phase_ends().size());
  EXPECT_EQ(QImage(first.filePath("frame-0001.png")).size(), QSize(1920, 1080));
  EXPECT_NE(QImage(first.filePath("frame-0001.png")), QImage(first.filePath("frame-0002.png")));

  start("Every step");
  part<QDialog>(window).reject();
  settle();
  EXPECT_EQ(QDir(first.path() + "_2").entryList(QDir::Files), QStringList{"frame-0001.png"});
  EXPECT_EQ(room().time(), 5);
}

TEST(ForestLayout, FitsItsRoomAndShowsTheTouchedTree) {
  const classic::Grid grid = make_preset(Preset::noise, 64);
  for (const Method method : {Method::two_pass, Method::tiles, Method::ha4, Method::runs}) {
    classic::Replay replay(std::make_shared<classic::Trace>(record(method, grid, Connectivity::c4)));
    for (std::size_t tenth = 1; tenth <= 10; ++tenth) {
      replay.seek(replay.trace().steps.size() * tenth / 10);
      unsigned last = 4096;
      while (replay.parent(last) == 0) --last;
      std::vector<bool> touched(4097);
      touched[last] = true;
      const ForestLayout layout = lay_out_forest(replay, touched, {600, 300});
      EXPECT_NE(std::ranges::find(layout.spots, last, &ForestLayout::Spot::node), layout.spots.end());
      for (const ForestLayout::Spot& spot : layout.spots) {
        ASSERT_TRUE(QRectF(0, 0, 600, 300).contains(spot.centre));
        ASSERT_TRUE(spot.node == 0 || layout.spots[spot.parent].node == replay.parent(spot.node));
      }
    }
  }
}

TEST_F(Window, APublishedAlgorithmGivesTheSameLabelsOrSaysWhyNot) {
  open(three_boxes());
  const std::vector<std::uint32_t> labels = labels_of(document.labeling().result);
  choose(window, "algorithm", "buf");
  settle();
  EXPECT_EQ(document.labeling().settings.algorithm, algorithm_named("buf"));
  EXPECT_EQ(labels_of(document.labeling().result), labels);
  choose(window, "algorithm", "ha4");
  settle();
  EXPECT_THAT(document.problem().toStdString(), HasSubstr("runs, buf"));
}

}  // namespace
}  // namespace blobscope::ui
