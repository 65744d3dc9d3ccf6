// Times the real window at 1920x1080, and checks that what it shows and exports is right.

#include <tbb/parallel_for.h>

#include <QCommandLineParser>
#include <QDir>
#include <QElapsedTimer>
#include <QPushButton>
#include <QTemporaryDir>
#include <QWindow>
#include <cstdio>

#include "engine/io/support/output_file.hpp"
#include "tests/bench/window_frames.hpp"
#include "tests/bench/window_graph.hpp"
#include "tests/bench/window_resample.hpp"
#include "tests/bench/window_table.hpp"
#include "tests/ui/driver.hpp"
#include "tests/ui/nifti.hpp"
#include "ui/model/text.hpp"
#include "ui/widgets/application.hpp"
#include "ui/widgets/canvas.hpp"

namespace blobscope::ui {
namespace {

struct Options {
  bool require_interop;
  int resample;
  QDir out;
  /// For the checks and the screenshot; unset, Otsu's.
  QString threshold;
  bool cut;
};

/// Prints a check's outcome, and goes on, so that one run tells as much as it can.
bool check(bool passed, const char* claim) {
  std::printf("  %s: %s\n", passed ? "ok" : "FAILED", claim);
  return passed;
}

void time_count_curve(const Document& document) {
  const Dataset& dataset = document.dataset();
  if (!has_count_curve(dataset.shape())) return;
  QElapsedTimer clock;
  clock.start();
  const auto curve = count_curve(*dataset.grey, dataset.histogram, {*document.settings().connectivity});
  std::printf("  %-44s %7lld ms, for %zu thresholds\n", "count curve", clock.elapsed(), curve.size());
}

/// Prints how long the window takes to show, and how long it is blocked from then on.
void open_in(MainWindow& window, const QString& path, const io::ReadOptions& options = {}) {
  Document& document = window.workspace().document;
  std::exception_ptr failure;
  const QObject scope;
  QObject::connect(&document, &Document::open_failed, &scope,
                   [&](const auto&, const auto& error) { failure = error; });
  window.setGeometry(0, 0, 1920, 1080);
  QElapsedTimer start_up;
  start_up.start();
  window.show();
  while (!window.windowHandle()->isExposed()) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
  std::printf("  %-44s %7lld ms\n", "start-up, until the window is on show", start_up.elapsed());
  window.wait_until_idle();
  print_block("UI thread's longest block while opening", [&] {
    document.open({path_of(path), options});
    window.wait_until_idle();
  });
  if (failure) std::rethrow_exception(failure);
  if (!window.canvas().failure().isEmpty()) throw Error(window.canvas().failure().toStdString());
}

void time_all(MainWindow& window, const QString& threshold) {
  Workspace& workspace = window.workspace();
  const auto show_only = [&](std::optional<Pane> pane) {
    workspace.appearance.set(&Look::maximised, pane);
    window.wait_until_idle();
  };
  choose(window, "join", static_cast<int>(Join::range));
  time_threshold_steps(window, 200);
  time_threshold_drag(window, "continuous drag");
  if (workspace.document.dataset().shape().dimensions() == 3) {
    show_only(Pane::axial);
    time_threshold_drag(window, "continuous drag, one slice only");
    show_only({});
  }
  threshold.isEmpty() ? part<QPushButton>(window, "otsu").click() : type(window, "min", threshold);
  window.wait_until_idle();
  if (workspace.document.dataset().shape().dimensions() == 2) return;
  time_view_drag(window, "3D rotation, beside the slices", window.canvas().views().volume->center());
  show_only(Pane::volume);
  time_view_drag(window, "3D rotation, filling the window", window.canvas().views().volume->center());
  window.canvas().reset_views();
  show_only({});
}

bool run_file(const QString& path, const Options& options) {
  const QTemporaryDir scratch;
  QString name = name_of_file(path_of(path)).section('.', 0, 0);
  QString opened = path;
  if (options.resample > 0) {
    name += QString("_%1").arg(options.resample);
    opened = scratch.filePath(name + ".nii");
    save_nifti(opened,
               resampled(*Pipeline(io::read_image(path_of(path)).image, Use::once).grey(), options.resample));
  }

  MainWindow window;
  std::printf("%s\n", qPrintable(name));
  open_in(window, opened);
  const Document& document = window.workspace().document;
  const PaintPath& paint = window.canvas().paint_path();
  std::printf("  %s\n  GL_RENDERER: %s\n",
              qPrintable(summary_of(document.dataset().image()).section('\n', 0, 0)),
              qPrintable(paint.renderer));
  time_count_curve(document);
  time_all(window, options.threshold);
  std::printf("  labeled on: %s; paint path: %s\n", name_of(document.labeling().result.device()),
              qPrintable(paint.interop ? "interop" : "upload, as " + paint.reason_for_upload));

  bool passed = check(window.canvas().failure().isEmpty(),
                      qPrintable("every frame was drawn " + window.canvas().failure()));
  if (options.require_interop) {
    passed &=
        check(paint.renderer.contains("NVIDIA") && paint.interop, "NVIDIA draws, and interop is active");
  }
  const std::vector<std::uint32_t> expected = labels_from_cpu(document);
  passed &= check(document.labeling().result.count() > 0, "there are components to compare");
  passed &= check(window.canvas().read_labels_back() == expected, "the texture equals the CPU's labels");
  if (options.cut) choose(window, "cut", 1);
  passed &= check(window.grab().save(options.out.filePath(name + ".png")), "the screenshot is saved");

  if (const auto volume = window.canvas().views().volume) {
    int hits = 0;
    int misses = 0;
    for (int step = 1; step < 16; ++step) {
      const auto voxel =
          window.canvas().pick(volume->topLeft() + QPoint(volume->width(), volume->height()) * step / 16);
      if (voxel) ++(expected.at(linear_index(*voxel, document.dataset().shape())) != 0 ? hits : misses);
    }
    passed &= check(misses == 0,
                    qPrintable(QString("%1 rays in 3D end on a component, and none beside one").arg(hits)));
  }
  trigger(window, "Export figure…");
  print_block("UI thread's longest block for a figure", [&] {
    answer_file_dialog(window, scratch.filePath("figure.png"));
    window.wait_until_idle();
  });
  const QString exported = scratch.filePath("labels.nii.gz");
  push_with_file(window, "export_labels", exported);
  window.wait_until_idle();
  return check(labels_in_file(exported) == expected, "the exported NIfTI reloads equal") && passed;
}

/// Discs of many sizes, one in each square of 200 pixels a side.
bool run_slide(int side, const Options& options) {
  constexpr std::int64_t pitch = 200;
  const QTemporaryDir scratch;
  {
    Image image(VoxelType::u8, {side, side});
    tbb::parallel_for(std::int64_t{0}, image.shape().y, [&](std::int64_t y) {
      std::uint8_t* row = image.values<std::uint8_t>().data() + y * side;
      for (std::int64_t x = 0; x < side; ++x) {
        const std::int64_t radius = 10 + (x / pitch * 37 + y / pitch * 91) % 80;
        const std::int64_t dx = x % pitch - pitch / 2;
        const std::int64_t dy = y % pitch - pitch / 2;
        row[x] = static_cast<std::uint8_t>((dx * dx + dy * dy < radius * radius ? 180 : 40) + (x ^ y) % 32);
      }
    });
    io::OutputFile file(path_of(scratch.filePath("slide.raw")));
    file.write(image.bytes());
    file.commit();
  }
  MainWindow window;
  std::printf("an image of %d x %d\n", side, side);
  open_in(window, scratch.filePath("slide.raw"), {.raw = io::RawLayout{{side, side}}});
  Canvas& canvas = window.canvas();
  const QPointF middle = canvas.rect().center();
  time_view_drag(window, "pan, with all in sight", middle);
  for (const auto& [title, pixels] :
       {std::pair{"pan, at 1:8", 0.125}, {"pan, at 1:1", 1.0}, {"pan, at 4:1", 4.0}}) {
    const SliceView view = canvas.views().slices.at(0);
    print_block("UI thread's longest block while zooming", [&] {
      canvas.change_layout().zoom(view, middle, pixels * side / view.image.width());
      window.wait_until_idle();
    });
    time_view_drag(window, title, middle);
  }
  const std::int64_t discs = side / pitch * (side / pitch);
  return check(window.grab().save(options.out.filePath("slide.png")) && canvas.failure().isEmpty(),
               "every frame was drawn") &&
         check(window.workspace().document.labeling().result.count() >= discs, "every disc is counted");
}

bool run_table() {
  const QTemporaryDir scratch;
  save_million_components(scratch.filePath("million.nii"));
  MainWindow window;
  std::printf("a million components\n");
  open_in(window, scratch.filePath("million.nii"));
  time_table(window);
  return check(window.workspace().table.rowCount() == 1'000'000, "the table has a million rows");
}

}  // namespace
}  // namespace blobscope::ui

int main(int argc, char** argv) {
  using namespace blobscope::ui;
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  const Application application(Application::Mode::unattended);
  QCommandLineParser parser;
  parser.addHelpOption();
  parser.addPositionalArgument("FILE...", "The images to open.");
  parser.addOptions({{"require-interop", "Fail unless NVIDIA draws and CUDA writes the texture."},
                     {"resample", "First interpolate to N^3 voxels of 16 bits.", "N"},
                     {"min", "The threshold for the checks and the screenshot, instead of Otsu's.", "V"},
                     {"cut", "Cut the 3D view open in the screenshot."},
                     {"table", "Also time a table of a million rows."},
                     {"slide", "Also pan an image of N x N pixels.", "N"},
                     {"graph", "Also time an edge list of N edges.", "N"},
                     {"out", "The folder for screenshots.", "DIR", "."}});
  parser.process(QStringList(argv, argv + argc));
  const Options options{parser.isSet("require-interop"), parser.value("resample").toInt(),
                        parser.value("out"), parser.value("min"), parser.isSet("cut")};
  const bool has_work = parser.isSet("table") || parser.isSet("graph") || parser.isSet("slide") ||
                        !parser.positionalArguments().isEmpty();
  if (!has_work || (parser.isSet("resample") && options.resample < 2)) parser.showHelp(2);
  options.out.mkpath(".");

  bool passed = true;
  const auto attempt = [&](const std::function<bool()>& run) {
    try {
      passed &= run();
    } catch (const std::exception& error) {
      passed = check(false, error.what());
    }
  };
  for (const QString& path : parser.positionalArguments()) attempt([&] { return run_file(path, options); });
  if (parser.isSet("table")) attempt(run_table);
  if (parser.isSet("slide")) attempt([&] { return run_slide(parser.value("slide").toInt(), options); });
  if (parser.isSet("graph")) attempt([&] { return time_graph(parser.value("graph").toInt(), options.out); });
  return passed ? 0 : 1;
}
