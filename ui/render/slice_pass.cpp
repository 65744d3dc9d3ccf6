#include "ui/render/slice_pass.hpp"

#include <QRegion>
#include <bit>
#include <cmath>
#include <utility>

namespace blobscope::ui {
namespace {

constexpr TexelFormat cell_format{GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT};

using Steps = std::array<std::int64_t, 2>;

Voxel place_in(const GridTexture& texture, QPoint cell) {
  return {cell.x() % texture.grid().shape.x, cell.y() % texture.grid().shape.y, 0};
}

void colour_cells(Program& program, const GridTexture& texture, QRect cells) {
  const Voxel count{cells.width(), cells.height(), 1};
  gl().glBindImageTexture(0, texture.name(), 0, GL_FALSE, 0, GL_WRITE_ONLY, cell_format.internal);
  program.set("first_cell", place_in(texture, cells.topLeft()));
  program.set("cell_count", count);
  program.dispatch(count);
}

/// In the widget's coordinates.
QSizeF texel_size_in(const SliceView& view, Steps steps) {
  const auto share = [&](std::int64_t step, int axis) {
    return static_cast<double>(step) / static_cast<double>(view.shape[axis]);
  };
  return {view.image.width() * share(steps[0], view.plane.right.axis),
          view.image.height() * share(steps[1], view.plane.down.axis)};
}

/// A window takes about a voxel for each device pixel, and every voxel once they are that large.
Steps steps_for(const SliceView& view, double ratio, bool windowed) {
  if (!windowed) return {1, 1};
  const QSizeF voxel = texel_size_in(view, {1, 1}) * ratio;
  return {std::max(std::llround(1 / voxel.width()), 1LL), std::max(std::llround(1 / voxel.height()), 1LL)};
}

SliceWindow::Lattice lattice_for(const SliceView& view, Steps steps) {
  Voxel first{};
  first[view.plane.normal] = view.slice;
  return {{view.plane.right.axis, view.plane.down.axis}, steps, linear_index(first, view.shape)};
}

void cover(std::optional<SliceWindow>& window, QRectF span, const SliceWindow::Lattice& lattice,
           const Document& document) {
  // Outlines look at the next cell.
  const QRect texels = span.normalized().toAlignedRect().adjusted(-2, -2, 2, 2);
  const auto side = [](int length) { return static_cast<int>(std::bit_ceil(static_cast<unsigned>(length))); };
  const QSize now = window ? window->size() : QSize();
  if (const QSize room = now.expandedTo({side(texels.width()), side(texels.height())}); room != now)
    window.emplace(document.backdrop().image(), room);
  window->cover(texels, lattice, document);
}

}  // namespace

void SlicePass::rehearse(const Layers& layers, Programs& programs) {
  Program& program = layers.labels.grid().is_flat() ? programs.flat_cells : programs.deep_cells;
  const GridTexture cells(Grid{{3, 3}}, cell_format, picture_unit);
  layers.bind(program);
  colour_cells(program, cells, {0, 0, 1, 1});
}

void SlicePass::update(SliceView view, const Workspace& workspace, QRect part, double ratio) {
  Sheet& sheet = sheets_.at(static_cast<std::size_t>(view.pane));
  // In the widget's coordinates, as all sizes here.
  const QSizeF size = QSizeF(part.size()) / ratio;
  view.image.translate(-QPointF(part.topLeft()) / ratio);
  view.frame.translate(-QPointF(part.topLeft()) / ratio);
  const QRectF shown = view.image & view.frame & QRectF({}, size);
  sheet.place = {};
  if (shown.isEmpty()) return;

  const bool windowed = layers_.labels.grid().is_reduced() || !layers_.are_current(workspace.document);
  const QSizeF cell = texel_size_in(view, steps_for(view, ratio, windowed)).expandedTo(QSizeF(1, 1) / ratio);
  const auto cell_at = [&](QPointF point) {
    return QPoint(static_cast<int>((point.x() - view.image.left()) / cell.width()),
                  static_cast<int>((view.image.bottom() - point.y()) / cell.height()));
  };
  const QRect in_sight(cell_at(shown.bottomLeft()), cell_at(shown.topRight()));
  const Content content{view.image.size(),
                        cell,
                        view.slice,
                        windowed,
                        workspace.selection.revision(),
                        workspace.colouring.revision(),
                        workspace.appearance.look()};
  if (std::exchange(sheet.content, content) != content || sheet.ratio != ratio) sheet.held = {};
  if (!sheet.cells || sheet.cells->grid().shape.x < in_sight.width() ||
      sheet.cells->grid().shape.y < in_sight.height()) {
    // Room for all that this frame can show at this zoom, so that no pan costs a new texture.
    const QSizeF most = view.frame.size().boundedTo(size).boundedTo(view.image.size());
    const Shape room{std::llround(most.width() / cell.width()) + 3,
                     std::llround(most.height() / cell.height()) + 3};
    sheet.cells.emplace(Grid{room}, cell_format, picture_unit);
    sheet.held = {};
  }
  const QRegion missing = QRegion(in_sight) - std::exchange(sheet.held, in_sight);
  sheet.ratio = ratio;
  if (!missing.isEmpty()) colour(sheet, view, workspace, missing);

  sheet.corner = QPointF(view.image.left() + in_sight.left() * cell.width(),
                         size.height() - view.image.bottom() + in_sight.top() * cell.height()) *
                 ratio;
  sheet.place = {2 * shown.left() / size.width() - 1, 1 - 2 * shown.bottom() / size.height(),
                 2 * shown.width() / size.width(), 2 * shown.height() / size.height()};
}

void SlicePass::colour(Sheet& sheet, const SliceView& view, const Workspace& workspace,
                       const QRegion& missing) {
  const Content& content = sheet.content;
  const SliceWindow::Lattice lattice = lattice_for(view, steps_for(view, sheet.ratio, content.windowed));
  const auto texel_at = [&](QPoint cell) {
    const Point position =
        view.position_at(view.image.bottomLeft() +
                         QPointF(cell.x() * content.cell.width(), -cell.y() * content.cell.height()));
    const auto along = [&](int side) {
      return position.at(lattice.axes.at(side)) / static_cast<double>(lattice.step.at(side));
    };
    return content.windowed ? Point{along(0), along(1), 0} : position;
  };
  const auto step_to = [&, origin = texel_at({})](QPoint cell) {
    const Point to = texel_at(cell);
    return Point{to[0] - origin[0], to[1] - origin[1], to[2] - origin[2]};
  };
  if (content.windowed) {
    const Point first = texel_at(sheet.held.topLeft());
    const Point end = texel_at(sheet.held.bottomRight() + QPoint(1, 1));
    cover(sheet.window, {QPointF(first[0], first[1]), QPointF(end[0], end[1])}, lattice, workspace.document);
  }
  Program& program =
      content.windowed || layers_.labels.grid().is_flat() ? programs_.flat_cells : programs_.deep_cells;
  layers_.apply(program, workspace);
  if (content.windowed) sheet.window->apply(program, workspace);
  const QSizeF voxel = texel_size_in(view, {1, 1});
  const double texels_a_cell = content.windowed ? 1
                                                : std::max(content.cell.width() / voxel.width(),
                                                           content.cell.height() / voxel.height());
  program.set("right", step_to({1, 0}));
  program.set("up", step_to({0, 1}));
  program.setUniformValue("samples", static_cast<int>(std::clamp(std::ceil(texels_a_cell - 0.2), 1.0, 3.0)));
  program.setUniformValue("opacity", static_cast<float>(content.look.opacity));
  program.setUniformValue("outlines", content.look.outlines);
  for (const QRect cells : missing) {
    program.set("origin", texel_at(cells.topLeft()));
    colour_cells(program, *sheet.cells, cells);
  }
}

void SlicePass::draw(Pane pane) {
  const Sheet& sheet = sheets_.at(static_cast<std::size_t>(pane));
  if (sheet.place.isEmpty()) return;
  Program& program = programs_.show_cells;
  program.bind();
  sheet.cells->bind();
  program.set("first_cell", place_in(*sheet.cells, sheet.held.topLeft()));
  program.set("room", sheet.cells->grid().size());
  program.setUniformValue("first_corner", sheet.corner);
  program.setUniformValue("cell_size", sheet.content.cell * sheet.ratio);
  program.setUniformValue("line_width", static_cast<float>(sheet.ratio));
  program.draw_rectangle(sheet.place);
}

}  // namespace blobscope::ui
