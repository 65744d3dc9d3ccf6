#include "ui/widgets/canvas.hpp"

#include <vtkGenericOpenGLRenderWindow.h>

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QOpenGLPaintDevice>
#include <QPaintEvent>
#include <QPainter>
#include <utility>

#include "ui/render/gl.hpp"
#include "ui/widgets/overlay.hpp"

namespace blobscope::ui {

Canvas::Canvas(const Workspace& workspace) : workspace_(workspace), layout_(workspace) {
  setObjectName("views");
  setMinimumSize(240, 200);
  setAttribute(Qt::WA_Hover, false);
  renderWindow()->SetMultiSamples(0);
  rest_.setSingleShot(true);
  rest_.setInterval(200);
  connect(&rest_, &QTimer::timeout, this, [this] {
    if (!finished_ && updatesEnabled()) is_at_rest() ? request_frame() : rest_.start();
  });
  connect(&workspace.document, &Document::opened, this, [this] {
    failure_.clear();
    camera_.set_image(workspace_.document.dataset().image());
    if (!workspace_.document.is_in_same_place()) reset_views();
  });
  // This follows each labeling too.
  connect(&workspace.colouring, &Colouring::changed, this, &Canvas::invalidate);
  connect(&workspace.appearance, &Appearance::changed, this, &Canvas::invalidate);
  connect(&workspace.selection, &Selection::crosshair_moved, this, &Canvas::invalidate);
  connect(&workspace.selection, &Selection::chosen, this,
          [this] { change_layout().reveal(size(), workspace_.selection.crosshair()); });
  connect(this, &QOpenGLWidget::resized, this, &Canvas::invalidate);
}

Canvas::~Canvas() { Canvas::cleanupContext(); }

void Canvas::cleanupContext() {
  makeCurrent();
  scene_.reset();
  stale_ = true;
  finished_ = false;
  QVTKOpenGLNativeWidget::cleanupContext();
}

// VTK's interactor is left out: Navigator handles the mouse, for the slices and the 3D view alike.
bool Canvas::event(QEvent* event) {
  return QOpenGLWidget::event(event);  // NOLINT(bugprone-parent-virtual-call)
}

void Canvas::invalidate() {
  ++revision_;
  finished_ = false;
  rest_.start();
  request_frame(true);
}

// With `update`, Qt would clear, fill and upload all that lies behind the canvas whenever a panel changes in
// the same frame, which takes longer than painting the panels. Drawing ahead also lets the GPU work beside
// them.
void Canvas::request_frame(bool stale) {
  stale_ = stale_ || stale;
  if (std::exchange(requested_, true)) return;
  QMetaObject::invokeMethod(this, &Canvas::draw_ahead, Qt::QueuedConnection);
}

void Canvas::draw_ahead() {
  requested_ = false;
  if (!isVisible() || !isValid()) return update();
  const QDeadlineTimer slow(std::chrono::milliseconds(25));
  QPaintEvent whole(rect());
  paintEvent(&whole);
  if (!updatesEnabled()) return;
  // Any change makes Qt compose the window anew.
  parentWidget()->update(QRect(pos() - QPoint(1, 0), QSize(1, 1)));
  if (!slow.hasExpired() || requested_) return;

  // Composing will be slow too, so it is put off until input has had a turn. No other frame is drawn
  // meanwhile.
  requested_ = true;
  QCoreApplication::removePostedEvents(window(), QEvent::UpdateRequest);
  QTimer::singleShot(1, this, [this, pointer = pointer_] {
    QEvent compose(QEvent::UpdateRequest);
    QCoreApplication::sendEvent(window(), &compose);
    requested_ = false;
    if (stale_ || pointer_ != pointer || (!finished_ && is_at_rest()))
      QTimer::singleShot(1, this, [this] { request_frame(); });
  });
}

ViewLayout& Canvas::change_layout() {
  invalidate();
  return layout_;
}

VolumeCamera& Canvas::change_camera() {
  invalidate();
  return camera_;
}

void Canvas::reset_views() {
  change_layout().reset();
  change_camera().reset();
}

void Canvas::zoom_to_selection() {
  if (workspace_.selection.is_empty()) return;
  const Voxel low = voxel_of(workspace_.selection.whole().min);
  const Voxel high = voxel_of(workspace_.selection.whole().max);
  change_layout().frame(size(), low, high);
  change_camera().frame(low, high);
}

void Canvas::set_pointer(std::optional<QPointF> pointer) {
  if (std::exchange(pointer_, pointer) != pointer) request_frame();
}

void Canvas::render_scene() {
  if (!scene_)
    scene_.emplace(*renderWindow(), workspace_, camera_, [this] { request_frame(true); }, longest_side_);
  const bool at_rest = is_at_rest();
  // Refining would only hold up the next result.
  if (!std::exchange(stale_, false) && !at_rest) {
    if (!rest_.isActive()) rest_.start();
    return;
  }
  scene_->load(at_rest);
  if (scene_->is_waiting()) return;
  Q_EMIT reached(Stage::loaded);
  scene_->compose({views(), devicePixelRatioF(), at_rest});
  Q_EMIT reached(Stage::cast);
  // This tells the base class to render in its next paint, rather than show its last picture again.
  if (!scene_->has_only_slices()) updateSize();

  finished_ = !scene_->is_unfinished();
  // After a moment, in which this frame is presented and input is handled.
  if (!finished_) at_rest ? QTimer::singleShot(2, this, [this] { request_frame(); }) : rest_.start();
  if (const PaintPath path = scene_->paint_path(); std::exchange(paint_path_, path) != path) {
    Q_EMIT paint_path_changed();
  }
}

void Canvas::paintGL() {
  if (!workspace_.document.is_open()) return warm_up();
  Q_EMIT reached(Stage::begun);
  try {
    if (!finished_ && failure_.isEmpty()) render_scene();
  } catch (const std::exception& error) {
    scene_.reset();
    // After a lost GPU, the CPU's labels bring a new frame.
    finished_ = workspace_.document.recover_if_gpu_is_lost();
    if (!finished_) failure_ = QString::fromUtf8(error.what());
  }
  finished_ = finished_ || !failure_.isEmpty();
  if (scene_ && !scene_->has_only_slices()) {
    QVTKOpenGLNativeWidget::paintGL();
  } else {
    clear();
    if (failure_.isEmpty() && (!scene_ || scene_->is_waiting())) return;
    if (scene_) scene_->draw_slices();
  }
  Q_EMIT reached(Stage::rendered);

  paint_over([this](QPainter& painter) {
    if (failure_.isEmpty()) {
      paint_overlay(painter, workspace_, views(), camera_, paint_path_.reduction);
      paint_controls(painter, workspace_, views(), pointer_);
    } else {
      painter.fillRect(rect(), palette().base());
      painter.setPen(palette().text().color());
      painter.drawText(
          rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap,
          "The image cannot be shown: " + failure_ + ".\nLabeling, the table and exports still work.");
    }
  });
  context()->functions()->glFlush();
  Q_EMIT reached(Stage::drawn);
}

void Canvas::clear() {
  const QColor ground(ground_rgb);
  const QSize pixels = size() * devicePixelRatioF();
  QOpenGLFunctions& functions = *context()->functions();
  functions.glBindFramebuffer(GL_FRAMEBUFFER, defaultFramebufferObject());
  functions.glViewport(0, 0, pixels.width(), pixels.height());
  functions.glDisable(GL_SCISSOR_TEST);
  functions.glClearColor(ground.redF(), ground.greenF(), ground.blueF(), 1);
  functions.glClear(GL_COLOR_BUFFER_BIT);
}

void Canvas::paint_over(const std::function<void(QPainter&)>& paint) {
  // QPainter's glyphs assume OpenGL's default, which VTK and the textures change.
  context()->functions()->glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
  // A painter on the widget itself would miss the framebuffer while the window is being grabbed.
  QOpenGLPaintDevice device(size() * devicePixelRatioF());
  device.setDevicePixelRatio(devicePixelRatioF());
  QPainter painter(&device);
  painter.setFont(font());
  paint(painter);
}

void Canvas::warm_up() {
  if (!has_modern_opengl()) return;
  VolumeCamera camera;
  camera.set_image(Image(VoxelType::u8, {2, 2, 2}));
  camera.reset();
  renderWindow()->AddRenderer(&camera.renderer());
  updateSize();
  QVTKOpenGLNativeWidget::paintGL();
  renderWindow()->RemoveRenderer(&camera.renderer());
  paint_over([](QPainter& painter) { warm_up_overlay(painter); });
}

std::optional<Voxel> Canvas::pick(QPointF point) try {
  makeCurrent();
  return scene_ ? scene_->pick(point) : std::nullopt;
} catch (const std::exception&) {
  invalidate();  // The next frame meets the same failure, and shows it.
  return {};
}

void Canvas::hold(bool held) {
  setUpdatesEnabled(!held);
  invalidate();
}

QImage Canvas::piece_of_figure(double ratio, QPoint corner) {
  makeCurrent();
  if (!scene_) throw Error("the views cannot be drawn");
  return scene_->piece({views(), ratio, true}, corner);
}

void Canvas::caption(QImage& figure) const {
  QPainter painter(&figure);
  painter.setFont(font());
  paint_overlay(painter, workspace_, views(), camera_, paint_path_.reduction);
}

std::vector<std::uint32_t> Canvas::read_labels_back() {
  makeCurrent();
  return scene_ ? scene_->read_labels_back() : std::vector<std::uint32_t>();
}

}  // namespace blobscope::ui
