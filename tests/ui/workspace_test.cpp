// Drives the model's background jobs hard, without widgets, so that ThreadSanitizer can watch them.

#include "ui/model/workspace.hpp"

#include <gtest/gtest.h>

#include <QCoreApplication>
#include <QTest>
#include <random>

namespace blobscope::ui {
namespace {

const std::filesystem::path samples = BLOBSCOPE_DATASETS;

std::uint32_t count_under(const io::Source& source, const Settings& settings) {
  return Pipeline(source.image, Use::once).run(settings).count();
}

class Jobs : public ::testing::Test {
 protected:
  void open(Workspace& workspace) {
    workspace.document.open({samples / (random() % 2 == 0 ? "coins.png" : "cell.png"), {}, {.min = 100}});
  }

  /// Checks on the writer's thread that it gets the result of the settings as they are now.
  void write(Document& document) {
    ++exports_begun;
    const auto check = [this, settings = document.settings()](const auto&, const io::Source& source,
                                                              const Result& result,
                                                              const Progress& progress) {
      progress.reach(1, 2);
      EXPECT_EQ(result.count(), count_under(source, settings));
      ++exports_checked;
    };
    document.write({check}, "unwritten");
  }

  void act(Workspace& workspace) {
    Document& document = workspace.document;
    const auto action = random() % 20;
    if (action < 8) {
      document.change_settings([&](Settings& settings) { settings.min = 40 + random() % 150; });
    } else if (action < 10) {
      document.change_settings([&](Settings& settings) {
        settings.filters.min_size = random() % 9;
        settings.connectivity = random() % 2 == 0 ? Connectivity::c4 : Connectivity::c8;
      });
    } else if (action < 12) {
      workspace.appearance.show_measure(random() % 2 == 0 ? Measure::surface : Measure::peak,
                                        random() % 4 > 0);
    } else if (action < 14) {
      write(document);
    } else if (action < 15) {
      open(workspace);
    } else if (action < 16) {
      workspace.activities.cancel_shown();
    } else {
      // The longer rest starts the measures, the curve and the colours, which the next action then cancels.
      QTest::qWait(action < 19 ? 2 : 120 + static_cast<int>(random() % 30));
    }
    QCoreApplication::processEvents();
  }

  static bool settles(const Workspace& workspace) {
    return QTest::qWaitFor([&] { return !workspace.is_busy(); }, 120'000);
  }

  int no_arguments = 0;
  QCoreApplication application{no_arguments, nullptr};
  std::mt19937 random{9};  // NOLINT(bugprone-random-generator-seed): the test must repeat
  int exports_begun = 0;
  std::atomic<int> exports_checked = 0;
};

TEST_F(Jobs, EndWithTheResultOfTheNewestSettings) {
  Workspace workspace;
  Document& document = workspace.document;
  int exports_ended = 0;
  QObject::connect(&document, &Document::written, [&] { ++exports_ended; });
  QObject::connect(&document, &Document::not_written, [&] { ++exports_ended; });
  QObject::connect(&document, &Document::failed,
                   [](const QString& why) { ADD_FAILURE() << why.toStdString(); });
  open(workspace);
  for (int round = 0; round < 6; ++round) {
    for (int turn = 0; turn < 50 && document.is_open(); ++turn) act(workspace);
    ASSERT_TRUE(settles(workspace));
    EXPECT_EQ(document.labeling().settings, document.settings());
    EXPECT_EQ(document.labeling().result.count(),
              count_under(document.dataset().source, document.settings()));
    EXPECT_EQ(workspace.measurer.measurements().table, document.labeling().result.table);
    EXPECT_EQ(exports_ended, exports_begun);
  }
  EXPECT_GT(exports_checked, 10);
}

TEST_F(Jobs, FinishEveryExportWhenTheWindowClosesDuringWork) {
  for (int round = 0; round < 5; ++round) {
    Workspace workspace;
    open(workspace);
    ASSERT_TRUE(settles(workspace));
    for (int turn = 0; turn < 3; ++turn) {
      workspace.document.change_settings([&](Settings& settings) { settings.min = 40 + random() % 150; });
      write(workspace.document);
    }
    open(workspace);
  }
  EXPECT_EQ(exports_checked, exports_begun);
}

}  // namespace
}  // namespace blobscope::ui
