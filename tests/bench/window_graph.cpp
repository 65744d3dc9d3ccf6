#include "tests/bench/window_graph.hpp"

#include <QElapsedTimer>
#include <QSlider>
#include <QTemporaryDir>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <random>

#include "tests/bench/window_frames.hpp"
#include "tests/ui/driver.hpp"
#include "ui/graph/graph_canvas.hpp"
#include "ui/model/text.hpp"

namespace blobscope::ui {
namespace {

/// Arcs of ten hits from the origin, each tied to the last.
void save_tracks(int tracks, const GraphRequest& files) {
  constexpr int hits = 10;
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the benchmark must repeat
  std::uniform_real_distribution<double> share;
  std::ofstream edges(files.path);
  std::ofstream nodes(files.positions);
  for (int track = 0; track < tracks; ++track) {
    const double heading = 2 * std::numbers::pi * track / tracks;
    const double bend = (share(random) - 0.5) / 20;
    const double slope = share(random) - 0.5;
    for (int hit = 1; hit <= hits; ++hit) {
      const int id = track * hits + hit;
      nodes << id << ',' << hit * std::cos(heading + bend * hit) << ','
            << hit * std::sin(heading + bend * hit) << ',' << hit * slope << '\n';
      if (hit > 1) edges << id - 1 << ',' << id << ',' << 1 - std::pow(share(random), 4) / 2 << '\n';
      if (hit == 1 && track > 0) edges << id - hits << ',' << id + 1 << ',' << share(random) / 2 << '\n';
    }
  }
}

}  // namespace

bool time_graph(int edges, const QDir& out) {
  const QTemporaryDir scratch;
  const GraphRequest files{path_of(scratch.filePath("edges.csv")), path_of(scratch.filePath("nodes.csv"))};
  save_tracks(edges / 10, files);
  MainWindow window;
  window.setGeometry(0, 0, 1920, 1080);
  window.show();
  window.wait_until_idle();
  const auto milliseconds_for = [&](const std::function<void()>& change) {
    QElapsedTimer clock;
    clock.start();
    change();
    window.wait_until_idle();
    return clock.elapsed();
  };
  std::printf("a graph of %d edges\n", edges);
  std::printf("  %-44s %7lld ms\n", "opening, and laying out",
              milliseconds_for([&] { window.graphs().open({files.path}); }));
  const bool saved = window.grab().save(out.filePath("graph_layout.png"));
  std::printf("  %-44s %7lld ms\n", "opening, with positions",
              milliseconds_for([&] { window.graphs().open(files); }));
  std::array<qint64, 9> times{};
  print_block("UI thread's longest block while cutting", [&] {
    for (int step = 0; qint64& time : times)
      time = milliseconds_for([&] { part<QSlider>(window, "score").setValue(step += 60); });
  });
  std::ranges::sort(times);
  std::printf("  %-44s %7lld ms\n", "score moved to new picture and table", times[times.size() / 2]);
  return window.grab().save(out.filePath("graph.png")) && saved;
}

}  // namespace blobscope::ui
