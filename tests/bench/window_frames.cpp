#include "tests/bench/window_frames.hpp"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QTimer>
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <functional>

#include "tests/ui/driver.hpp"
#include "ui/widgets/canvas.hpp"
#include "ui/widgets/range_slider.hpp"

namespace blobscope::ui {
namespace {

constexpr double drag_milliseconds = 2000;

double now() {
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch())
      .count();
}

double now_once_gpu_is_done() {
  if (const auto* context = QOpenGLContext::currentContext()) context->functions()->glFinish();
  return now();
}

/// When each step of the last frame ended. Timing the steps apart means waiting for the GPU after each, which
/// keeps it from working beside the CPU; the finished frame always waits for it.
struct Stopwatch : QObject {
  explicit Stopwatch(MainWindow& window, bool steps_apart = false) {
    const Document& document = window.workspace().document;
    connect(&document, &Document::settings_changed, this, [this] { arrived = now(); });
    connect(&window.canvas(), &Canvas::reached, this, [this, &document, steps_apart](Canvas::Stage stage) {
      stages.at(static_cast<std::size_t>(stage)) = steps_apart ? now_once_gpu_is_done() : now();
      drawn_serial = document.labeling().serial;
    });
    connect(&window.canvas(), &Canvas::aboutToCompose, this, [this, &window] {
      window.canvas().makeCurrent();
      finished = now_once_gpu_is_done();
    });
    connect(&window.canvas(), &Canvas::frameSwapped, this, [this] {
      presented = now_once_gpu_is_done();
      ++frames;
      if (std::exchange(shown_serial, drawn_serial) != drawn_serial) ++new_labelings;
    });
  }

  double arrived = 0;
  std::array<double, 5> stages{};
  double finished = 0;
  double presented = 0;
  std::uint64_t drawn_serial = 0;
  std::uint64_t shown_serial = 0;
  int frames = 0;
  int new_labelings = 0;
};

void wait_for(const std::function<bool()>& done) {
  QTimer limit;
  limit.setSingleShot(true);
  limit.start(std::chrono::seconds(60));
  while (!done()) {
    if (!limit.isActive()) throw Error("the window showed no new frame for a minute");
    QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
  }
}

void print_spread(const char* title, std::vector<double> times) {
  std::ranges::sort(times);
  std::printf("  %-46s %7.2f %7.2f\n", title, times.at(times.size() / 2), times.at(times.size() * 95 / 100));
}

/// Holds the lower handle of the threshold control while it lives.
class Grip {
 public:
  explicit Grip(MainWindow& window)
      : slider_(part<RangeSlider>(window)),
        values_(ValueScale::of(window.workspace().document.dataset().histogram)) {
    press(slider_, slider_.point_of(window.workspace().document.settings().min.value_or(values_.low)));
  }
  ~Grip() { release(slider_, {}); }

  void move_to(double share) { drag_to(slider_, slider_.point_of(values_.value_at(share))); }
  /// A mask has two thresholds, so a drag crosses it again and again.
  int crossings(int steps) const {
    return values_.whole_numbers ? std::max(1, static_cast<int>(steps / (values_.high - values_.low + 1)))
                                 : 1;
  }

 private:
  RangeSlider& slider_;
  ValueScale values_;
};

/// Runs from 0 to 1 and back, as `turns` goes from 0 to 2.
double to_and_fro(double turns) { return 1 - std::abs(std::fmod(turns, 2) - 1); }

void sweep(MainWindow& window, int steps, bool steps_apart) {
  const Document& document = window.workspace().document;
  Grip grip(window);
  const Stopwatch watch(window, steps_apart);
  std::array<std::vector<double>, 10> times;
  const int crossings = grip.crossings(steps);
  for (int step = 0; step <= steps; ++step) {
    const Settings before = document.settings();
    const std::uint64_t serial = document.labeling().serial;
    const double moved = now();
    grip.move_to(to_and_fro(1.0 * step * crossings / steps));
    if (document.settings() == before) continue;
    wait_for([&] { return watch.shown_serial > serial; });
    const auto [begun, loaded, cast, rendered, drawn] = watch.stages;
    const double engine = document.labeling().result.elapsed.count();
    const std::array parts{engine,
                           watch.arrived - moved - engine,
                           loaded - begun,
                           cast - loaded,
                           rendered - cast,
                           drawn - rendered,
                           (begun - watch.arrived) + (watch.finished - drawn),
                           watch.finished - moved,
                           watch.presented - watch.finished,
                           watch.presented - moved};
    for (std::size_t index = 0; index < parts.size(); ++index) times.at(index).push_back(parts.at(index));
  }
  if (times[0].empty()) throw Error("the threshold control did not move");

  const std::array titles{"  engine",
                          "  colours, and from thread to thread",
                          "  texture",
                          "  3D rays",
                          "  slices and VTK",
                          "  overlay",
                          "  table and widgets",
                          "  threshold moved to finished frame and table",
                          "  compose and present",
                          "  threshold moved to presented frame"};
  constexpr std::size_t first_total = 7;
  const QString heading = QString("%1 thresholds, %2")
                              .arg(times[0].size())
                              .arg(steps_apart ? "each step waited for, in ms" : "as the window runs, in ms");
  std::printf("  %-46s  median     p95\n", qPrintable(heading));
  for (std::size_t index = steps_apart ? 0 : first_total;
       index < (steps_apart ? first_total + 1 : titles.size()); ++index) {
    print_spread(titles.at(index), times.at(index));
  }
  if (!steps_apart)
    std::printf("  %-46s %7.2f\n", "  frames presented for each threshold",
                1.0 * watch.frames / watch.new_labelings);
}

}  // namespace

void print_block(const char* title, const std::function<void()>& work) {
  qint64 longest = 0;
  QElapsedTimer since_pulse;
  since_pulse.start();
  QTimer pulse;
  QObject::connect(&pulse, &QTimer::timeout, [&] { longest = std::max(longest, since_pulse.restart()); });
  pulse.start(2);
  work();
  std::printf("  %-44s %7lld ms\n", title, std::max(longest, since_pulse.elapsed()));
}

void time_threshold_steps(MainWindow& window, int steps) {
  sweep(window, steps, false);
  sweep(window, steps, true);
}

void time_threshold_drag(MainWindow& window, const char* title) {
  Grip grip(window);
  const Stopwatch watch(window);
  const int crossings = grip.crossings(250);
  const double start = now();
  QTimer hand;
  hand.setTimerType(Qt::PreciseTimer);
  QObject::connect(&hand, &QTimer::timeout,
                   [&] { grip.move_to(to_and_fro(2 * crossings * (now() - start) / drag_milliseconds)); });
  hand.start(1);
  wait_for([&] { return now() - start >= drag_milliseconds; });
  std::printf("  %-44s %7.1f frames a second\n", title, 1000 * watch.new_labelings / (now() - start));
}

void time_view_drag(MainWindow& window, const char* title, QPointF point) {
  Canvas& canvas = window.canvas();
  const Stopwatch watch(window, true);
  std::vector<double> renders;
  press(canvas, point);
  const double start = now();
  // A picture goes round in a circle, so that it stays in sight.
  const double bend = canvas.views().volume ? 0 : 0.03;
  for (double angle = 0; now() - start < drag_milliseconds; angle += bend) {
    const int frames = watch.frames;
    drag_to(canvas, point += 8 * QPointF(std::cos(angle), std::sin(angle)));
    wait_for([&] { return watch.frames > frames; });
    renders.push_back(watch.stages.back() - watch.stages[1]);
  }
  std::ranges::sort(renders);
  std::printf("  %-44s %7.1f frames a second; render %.2f ms, at worst %.2f\n", title,
              1000 * watch.frames / (now() - start), renders.at(renders.size() / 2), renders.back());
  release(canvas, point);
}

}  // namespace blobscope::ui
