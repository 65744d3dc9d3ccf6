// BLOBSCOPE_ACTIONS and BLOBSCOPE_SEED set another number of actions, and another seed.

#include <malloc.h>

#include <QTimer>
#include <cstdio>

#include "engine/label/cuda/ferry.hpp"
#include "tests/ui/monkey.hpp"
#include "tests/ui/window_fixture.hpp"
#include "ui/graph/graph_document.hpp"
#include "ui/model/text.hpp"
#include "ui/widgets/controls.hpp"

namespace blobscope::ui {
namespace {

void come_to_rest(Monkey& monkey) {
  QTimer watchdog;
  QObject::connect(&watchdog, &QTimer::timeout, [&] { qFatal("no rest after %s", monkey.trail().c_str()); });
  watchdog.start(std::chrono::minutes(2));
  for (bool answered = true; answered; answered = monkey.answer_dialogs()) monkey.window().wait_until_idle();
}

Result labeled_afresh(const Document& document, Settings settings) {
  settings.device = Device::cpu;
  return Pipeline(document.dataset().source.image, Use::once).run(settings);
}

void expect_fresh_table(const Workspace& workspace, const Result& fresh) {
  const Document& document = workspace.document;
  const ComponentModel& table = workspace.table;
  ASSERT_EQ(table.rowCount(), fresh.count());
  Measurements measurements(fresh, document.dataset().source.image,
                            document.labeling().settings.refinement.intensity);
  for (int column = 0; column < table.columnCount(); ++column) {
    const Column& shown = table.column(column);
    measurements.take(shown.measure, fresh);
    for (int row = 0; row < table.rowCount(); ++row) {
      const double value = shown.value(measurements, table.label_in(row) - 1);
      const QString cell = table.index(row, column).data().toString().remove(',');
      ASSERT_EQ(cell.isEmpty(), std::isnan(value)) << shown.name;
      if (!std::isfinite(value)) continue;
      ASSERT_NEAR(cell.toDouble(), value, 0.051 + std::abs(value) / 1000) << shown.name;
    }
  }
}

void expect_fresh_image(MainWindow& window, bool limited) {
  const Document& document = window.workspace().document;
  if (document.settings() != document.labeling().settings) {
    EXPECT_NE(document.problem(), "");
    EXPECT_THROW(labeled_afresh(document, document.settings()), UsageError);
  }
  const Result fresh = labeled_afresh(document, document.labeling().settings);
  EXPECT_EQ(labels_of(document.labeling().result), labels_of(fresh));
  EXPECT_EQ(part<TextLine>(window, "count").text(), components_text(fresh.count()));
  expect_fresh_table(window.workspace(), fresh);
  EXPECT_EQ(window.canvas().failure(), "");
  if (!window.canvas().isVisible() || limited) return;
  EXPECT_EQ(window.canvas().read_labels_back(), labels_of(fresh));
}

/// The slices keep their coloured cells from frame to frame, until a change such as this one.
void expect_fresh_frame(MainWindow& window) {
  const QImage kept = window.canvas().grabFramebuffer();
  Appearance& appearance = window.workspace().appearance;
  appearance.set(&Look::outlines, !appearance.look().outlines);
  window.canvas().grabFramebuffer();
  appearance.set(&Look::outlines, !appearance.look().outlines);
  window.wait_until_idle();
  const QImage fresh = window.canvas().grabFramebuffer();
  if (kept.size() != fresh.size()) return;
  int unlike = 0;
  for (int y = 0; y < kept.height(); ++y) {
    for (int x = 0; x < kept.width(); ++x) unlike += kept.pixel(x, y) == fresh.pixel(x, y) ? 0 : 1;
  }
  EXPECT_EQ(unlike, 0);
}

void expect_fresh_graph(const GraphDocument& graphs) {
  const GraphResult fresh =
      GraphPipeline(graphs.network()->graph, Use::once).run(graphs.settings(), Device::cpu);
  EXPECT_TRUE(std::ranges::equal(graphs.grouping()->result.labels, fresh.labels));
}

/// In MiB. The GPU's is counted from no particular level.
struct Memory {
  double host = static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd) / 0x1p20;
  double gpu = gpu_status().usable ? -static_cast<double>(cuda::free_memory()) / 0x1p20 : 0;
};

/// Goes by the least of each fifth, since what is open at the moment takes memory too.
void expect_flat(const std::vector<Memory>& memory) {
  ASSERT_GE(memory.size(), 5);
  std::array<Memory, 5> least{};
  for (std::size_t fifth = 0; fifth < least.size(); ++fifth) {
    const auto part = std::span(memory).subspan(memory.size() * fifth / 5, memory.size() / 5);
    least.at(fifth) = {std::ranges::min(part, {}, &Memory::host).host,
                       std::ranges::min(part, {}, &Memory::gpu).gpu};
    std::printf("fifth %zu: %.1f MiB on the heap, and %+.0f MiB on the GPU\n", fifth + 1,
                least.at(fifth).host, least.at(fifth).gpu - least.front().gpu);
  }
  // Caches of glyphs, shaders and kernels fill at first.
  EXPECT_LT(least[4].host - least[2].host, 24);
  EXPECT_LT(least[4].gpu - least[2].gpu, 64);
}

TEST(RandomActions, LeaveNothingStaleAndMemoryFlat) {
  const int actions = qEnvironmentVariable("BLOBSCOPE_ACTIONS", "400").toInt();
  const Application application(Application::Mode::unattended);
  const QTemporaryDir folder;
  Monkey monkey(folder.path(), qEnvironmentVariable("BLOBSCOPE_SEED", "1").toULongLong());
  std::vector<Memory> memory;
  for (int done = 1; done <= actions; ++done) {
    monkey.act();
    // The last window lives long, since closing it would hide what it has piled up.
    if (done < actions / 3 && done % 110 == 0) monkey.start_over(done % 220 == 0 && done + 110 < actions / 3);
    if (done % 40 != 0) continue;
    come_to_rest(monkey);
    if (monkey.window().workspace().document.is_open())
      expect_fresh_image(monkey.window(), monkey.has_limited_textures());
    if (monkey.window().canvas().isVisible() && done % 200 == 0) expect_fresh_frame(monkey.window());
    if (monkey.window().graphs().is_open()) expect_fresh_graph(monkey.window().graphs());
    ASSERT_FALSE(HasFailure()) << "action " << done << ", after " << monkey.trail();
    memory.emplace_back();
    // Settings that are refused would keep most actions from having any effect.
    Document& document = monkey.window().workspace().document;
    if (!document.problem().isEmpty()) document.set_settings(document.labeling().settings);
  }
  expect_flat(memory);
}

}  // namespace
}  // namespace blobscope::ui
