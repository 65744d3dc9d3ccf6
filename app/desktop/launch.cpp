#include "app/desktop/launch.hpp"

#include <unistd.h>

#include <exception>
#include <iostream>

#include "app/cli/hardware.hpp"
#include "engine/io/intensity_image.hpp"
#include "ui/graph/graph_document.hpp"
#include "ui/render/gl.hpp"
#include "ui/widgets/application.hpp"
#include "ui/widgets/canvas.hpp"
#include "ui/widgets/exporter.hpp"
#include "ui/widgets/main_window.hpp"

namespace blobscope {
namespace {

/// Qt would abort, with a page of advice about its plugins.
void require_display() {
  for (const char* variable : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
    if (!qEnvironmentVariableIsEmpty(variable)) return;
  }
  throw Error("there is no display: use blobscope-cli, or xvfb-run for a screenshot");
}

/// Mesa reads this choice only when it is loaded. Returns if it has been made already.
void start_again_in_software(char** arguments) {
  constexpr const char* variable = "LIBGL_ALWAYS_SOFTWARE";
  if (qEnvironmentVariableIsSet(variable)) return;
  std::cerr << "blobscope: the display has no OpenGL 4.3, so Mesa's software renderer is tried\n";
  qputenv(variable, "1");
  execv("/proc/self/exe", arguments);
}

void save_screenshot(ui::MainWindow& window, const Launch& launch) {
  std::exception_ptr failure;
  const ui::Document& document = window.workspace().document;
  const QObject scope;
  QObject::connect(&document, &ui::Document::open_failed, &scope,
                   [&](const auto&, const std::exception_ptr& error) { failure = error; });
  const auto fail = [&](const QString& message) {
    failure = std::make_exception_ptr(Error(message.toStdString()));
  };
  QObject::connect(&document, &ui::Document::failed, &scope, fail);
  QObject::connect(&window.graphs(), &ui::GraphDocument::failed, &scope, fail);
  window.wait_until_idle();
  if (failure) std::rethrow_exception(failure);
  if (!window.canvas().failure().isEmpty()) throw Error(window.canvas().failure().toStdString());

  io::Source sources = document.is_open() ? document.dataset().source : io::Source();
  sources.files.insert(sources.files.end(), {launch.edges, launch.positions});
  if (document.underlay()) io::protect_files(sources, document.underlay()->source);
  ui::write_picture(launch.screenshot, sources, window.grab().toImage());
}

void open_file(ui::Workspace& workspace, const Launch& launch) {
  ui::Document& document = workspace.document;
  const auto open_the_rest = [&] {
    const MeasureOptions& measuring = launch.measuring;
    if (document.dataset().source.path != launch.path) return;
    for (const Measure measure : measuring.measures) workspace.appearance.show_measure(measure, true);
    if (!measuring.intensity.empty()) document.open({measuring.intensity, measuring.reading, {}, true});
  };
  QObject::connect(&document, &ui::Document::labeled, &document, open_the_rest, Qt::SingleShotConnection);
  document.open({launch.path, launch.options, launch.settings});
}

}  // namespace

int show_window(const Launch& launch, char** arguments) {
  using Mode = ui::Application::Mode;
  require_display();
  std::optional<ui::Application> application;
  const Mode mode = launch.screenshot.empty() ? Mode::interactive : Mode::unattended;
  application.emplace(mode);
  if (!ui::has_modern_opengl()) {
    application.reset();
    start_again_in_software(arguments);
    application.emplace(mode);
  }
  // Qt would leave the whole window black.
  if (const auto* context = QOpenGLContext::globalShareContext(); !context || !context->isValid())
    throw Error("the display has no OpenGL: install Mesa or a graphics driver, or use blobscope-cli");
  ui::MainWindow window;
  const GraphOptions& graph = launch.graph;
  const cli::Hardware hardware(graph.device, graph.threads);
  if (!launch.edges.empty()) {
    window.graphs().open({launch.edges, launch.positions, graph.settings, graph.device});
  } else if (ui::names_edge_list(launch.path) && !launch.options.raw) {
    if (launch.settings != Settings())
      throw UsageError("an edge list takes its options after: blobscope graph EDGES");
    window.graphs().open({launch.path});
  } else if (!launch.path.empty()) {
    open_file(window.workspace(), launch);
  }
  window.show();
  if (launch.screenshot.empty()) return ui::Application::exec();
  save_screenshot(window, launch);
  return 0;
}

}  // namespace blobscope
