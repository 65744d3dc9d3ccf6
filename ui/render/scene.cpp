#include "ui/render/scene.hpp"

#include <vtkOpenGLRenderWindow.h>
#include <vtkOpenGLState.h>
#include <vtkRenderer.h>
#include <vtkUnsignedCharArray.h>

#include <functional>

#include "ui/render/pass_prop.hpp"
#include "ui/render/side_context.hpp"
#include "ui/render/slice_pass.hpp"
#include "ui/render/volume_pass.hpp"

namespace blobscope::ui {
namespace {

std::unique_ptr<Layers> largest_layers(const Image& image, Device labeler, bool software, int limit) {
  const bool flat = image.shape().dimensions() == 2;
  GLint longest_side = 0;
  gl().glGetIntegerv(flat ? GL_MAX_TEXTURE_SIZE : GL_MAX_3D_TEXTURE_SIZE, &longest_side);
  // A picture is sent in one go and smoothed when shrunk, so beyond this it is quicker to fetch what is in
  // sight.
  const int most_bits = !flat ? 30 : software ? 22 : labeler == Device::cuda ? 26 : 24;
  for (std::int64_t most_texels = std::int64_t{1} << most_bits;;) {
    Grid grid = grid_within(image.shape(), std::min(longest_side, limit), most_texels);
    // Only the 3D view would read a reduced grid.
    if (flat && grid.is_reduced()) grid.step = {image.shape().x, image.shape().y, 1};
    try {
      return std::make_unique<Layers>(image, grid);
    } catch (const OutOfTextureMemory&) {
      most_texels = grid.texels() / 2;
      if (most_texels < 1 << 16) throw;
    }
  }
}

}  // namespace

struct Scene::State {
  vtkRenderWindow& window;
  const Workspace& workspace;
  VolumeCamera& camera;
  std::function<void()> ready;
  int longest_side;
  QString renderer_name = reinterpret_cast<const char*>(gl().glGetString(GL_RENDERER));
  bool software = renderer_name.contains("llvmpipe") || renderer_name.contains("softpipe");
  vtkNew<vtkRenderer> slice_renderer{};
  vtkNew<PassProp> slice_prop{};
  vtkNew<PassProp> volume_prop{};
  std::weak_ptr<const Image> image{};
  std::unique_ptr<Layers> layers{};
  std::optional<Programs> programs{};
  std::optional<SlicePass> slices{};
  std::optional<VolumePass> volume{};
  Frame frame{};
  /// The whole 3D view, in the normalised coordinates of the part that is drawn.
  QRectF place_of_volume{};
  std::uint64_t serial_of_volume = 0;
  /// The side context has the layers and the programs to itself.
  bool waiting = false;
  std::exception_ptr failure{};
  /// Last, so that its work ends before anything is destroyed.
  SideContext side{};
};

Scene::Scene(vtkRenderWindow& window, const Workspace& workspace, VolumeCamera& camera,
             std::function<void()> ready, int longest_side)
    : state_(std::make_unique<State>(window, workspace, camera, std::move(ready), longest_side)) {
  State& state = *state_;
  state.slice_prop->draw = [&state] {
    for (const SliceView& view : state.frame.slices) state.slices->draw(view.pane);
  };
  state.volume_prop->draw = [&state] { state.volume->draw(state.place_of_volume); };
  const QColor ground(ground_rgb);
  state.slice_renderer->SetBackground(ground.redF(), ground.greenF(), ground.blueF());
  state.slice_renderer->AddViewProp(state.slice_prop);
  camera.renderer().AddViewProp(state.volume_prop);
  camera.renderer().EraseOff();
  camera.renderer().DrawOff();
  window.AddRenderer(state.slice_renderer);
  window.AddRenderer(&camera.renderer());
}

Scene::~Scene() {
  state_->camera.renderer().RemoveViewProp(state_->volume_prop);
  state_->window.RemoveRenderer(&state_->camera.renderer());
  state_->window.RemoveRenderer(state_->slice_renderer);
}

void Scene::take_on(const std::shared_ptr<const Image>& image) {
  State& state = *state_;
  state.volume.reset();
  state.slices.reset();
  state.layers.reset();
  state.frame = {};
  state.image = image;
  state.waiting = true;
  state.side.run(
      [&state, image, labeler = state.workspace.document.labeling().result.labels->device()] {
        if (!state.programs) state.programs.emplace();
        state.layers = largest_layers(*image, labeler, state.software, state.longest_side);
        // Most volumes are whole by then. A larger one comes on show first, and is sent between frames.
        for (int slab = 0; slab < 8; ++slab) state.layers->image.load_more(*image);
        SlicePass::rehearse(*state.layers, *state.programs);
        if (!state.layers->labels.grid().is_flat()) VolumePass::rehearse(*state.layers, *state.programs);
      },
      [&state](std::future<void>& outcome) {
        state.waiting = false;
        try {
          outcome.get();
        } catch (const std::exception&) {
          state.failure = std::current_exception();
        }
        state.ready();
      });
}

void Scene::load(bool at_rest) {
  State& state = *state_;
  const Document& document = state.workspace.document;
  if (state.failure) std::rethrow_exception(state.failure);
  if (const auto& image = document.backdrop().source.image; !state.waiting && state.image.lock() != image)
    take_on(image);
  if (state.waiting) return;
  state.layers->image.load_more(document.backdrop().image());
  state.layers->labels.show(document.labeling(), at_rest);
  state.layers->labels.show_colours(state.workspace);
}

bool Scene::is_waiting() const { return state_->waiting; }

bool Scene::is_loaded() const {
  return !state_->waiting && state_->layers->are_current(state_->workspace.document);
}

void Scene::compose(const Frame& frame) {
  State& state = *state_;
  state.frame = frame;
  state.camera.renderer().DrawOff();
  const bool is_first = !state.slices;
  if (is_first) state.slices.emplace(*state.layers, *state.programs);
  for (const SliceView& view : frame.slices) {
    state.slices->update(view, state.workspace, frame.part.value_or(QRect({}, frame.size * frame.ratio)),
                         frame.ratio);
  }
  // The first frame has enough to set up without the 3D view.
  if (frame.volume && !is_first) compose_volume();
}

void Scene::compose_volume() {
  State& state = *state_;
  const Frame& frame = state.frame;
  const QRectF part = frame.part ? QRectF(*frame.part) : QRectF({}, QSizeF(frame.size) * frame.ratio);
  const QRectF pane(QPointF(frame.volume->topLeft()) * frame.ratio - part.topLeft(),
                    QSizeF(frame.volume->size()) * frame.ratio);
  const QRectF shown = pane & QRectF({}, part.size());
  if (shown.width() >= 1 && shown.height() >= 1) {
    state.camera.renderer().DrawOn();
    state.camera.renderer().SetViewport(shown.left() / part.width(), 1 - shown.bottom() / part.height(),
                                        shown.right() / part.width(), 1 - shown.top() / part.height());
    state.place_of_volume = {2 * (pane.left() - shown.left()) / shown.width() - 1,
                             2 * (shown.bottom() - pane.bottom()) / shown.height() - 1,
                             2 * pane.width() / shown.width(), 2 * pane.height() / shown.height()};
  }
  if (!state.volume)
    state.volume.emplace(*state.layers, *state.programs, state.software ? 40'000 : 4'000'000);
  if (!is_loaded()) return;
  // In software, following each new labeling in 3D would hold the slices back.
  const std::uint64_t serial = state.layers->labels.serial();
  const bool slices_first = state.software && !frame.at_rest && !frame.slices.empty();
  if (slices_first && serial != state.serial_of_volume && state.volume->has_picture()) return;
  // There, this step is also a frame's work of its own.
  if (state.software && frame.at_rest && state.volume->find_occupied_bricks(state.workspace)) return;
  state.volume->update(state.camera.view(frame.volume->size() * frame.ratio, state.place_of_volume),
                       state.workspace, frame.at_rest);
  state.serial_of_volume = serial;
}

bool Scene::has_only_slices() const { return !state_->frame.volume; }

void Scene::draw_slices() {
  for (const GLenum test : {GL_BLEND, GL_DEPTH_TEST, GL_STENCIL_TEST}) gl().glDisable(test);
  state_->slice_prop->draw_now();
}

bool Scene::is_unfinished() const {
  const State& state = *state_;
  if (!is_loaded()) return true;
  return state.frame.volume && (!state.volume || state.serial_of_volume != state.layers->labels.serial() ||
                                !state.volume->is_refined());
}

QImage Scene::piece(Frame frame, QPoint corner) {
  vtkRenderWindow& window = state_->window;
  const QSize size(window.GetSize()[0], window.GetSize()[1]);
  frame.part = {corner, size};
  load(true);
  if (is_waiting()) return {};
  // Colouring the slices of a new piece is a frame's work already.
  const bool is_new = state_->frame.part != frame.part;
  compose(frame);
  if (is_new || is_unfinished()) return {};
  // As Qt's widget does for a frame: VTK must not trust the state that QPainter has left.
  vtkOpenGLState& gl_state = *vtkOpenGLRenderWindow::SafeDownCast(&window)->GetState();
  gl_state.Reset();
  gl_state.vtkglDepthFunc(GL_LEQUAL);
  window.Render();
  vtkNew<vtkUnsignedCharArray> pixels;
  if (window.GetPixelData(0, 0, size.width() - 1, size.height() - 1, /*front=*/1, pixels) != VTK_OK)
    throw Error("the views could not be read back");
  return QImage(pixels->GetPointer(0), size.width(), size.height(), 3 * size.width(), QImage::Format_RGB888)
      .flipped();
}

std::optional<Voxel> Scene::pick(QPointF point) {
  State& state = *state_;
  load(true);
  if (!is_loaded() || !state.frame.volume || !state.volume) return {};
  const QRectF pane = *state.frame.volume;
  const QPointF pixel = QPointF(point.x() - pane.left(), pane.bottom() - point.y()) * state.frame.ratio;
  return state.volume->pick(pixel.toPoint(), state.workspace);
}

PaintPath Scene::paint_path() const {
  const LabelTexture& labels = state_->layers->labels;
  return {state_->renderer_name, labels.reason_for_upload().empty(),
          QString::fromStdString(labels.reason_for_upload()),
          labels.grid().is_flat() ? 1 : std::ranges::max(labels.grid().step)};
}

std::vector<std::uint32_t> Scene::read_labels_back() const {
  return is_waiting() ? std::vector<std::uint32_t>() : state_->layers->labels.read_back();
}

}  // namespace blobscope::ui
