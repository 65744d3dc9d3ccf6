#include "ui/render/slice_pass.hpp"

#include <bit>
#include <cmath>

namespace blobscope::ui {
namespace {

constexpr TexelFormat cell_format{GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT};

void colour_cells(Program& program, const GridTexture& cells, Shape count) {
  gl().glBindImageTexture(0, cells.name(), 0, GL_FALSE, 0, GL_WRITE_ONLY, cell_format.internal);
  program.dispatch({count.x, count.y, 1});
}

/// In the widget's coordinates.
QSizeF voxel_size_in(const SliceView& view) {
  return {view.image.width() / static_cast<double>(view.shape[view.plane.right.axis]),
          view.image.height() / static_cast<double>(view.shape[view.plane.down.axis])};
}

/// About a voxel for each device pixel, and every voxel once they are that large.
SliceWindow::Lattice lattice_for(const SliceView& view, double ratio) {
  const QSizeF voxel = voxel_size_in(view) * ratio;
  Voxel first{};
  first[view.plane.normal] = view.slice;
  return {{view.plane.right.axis, view.plane.down.axis},
          {std::max(std::llround(1 / voxel.width()), 1LL), std::max(std::llround(1 / voxel.height()), 1LL)},
          linear_index(first, view.shape)};
}

void cover(std::optional<SliceWindow>& window, QRectF span, const SliceWindow::Lattice& lattice,
           const Document& document) {
  // Outlines look at the next cell.
  const QRect texels = span.normalized().toAlignedRect().adjusted(-2, -2, 2, 2);
  const auto side = [](int length) { return static_cast<int>(std::bit_ceil(static_cast<unsigned>(length))); };
  const QSize size(side(texels.width()), side(texels.height()));
  if (!window || size.expandedTo(window->size()) != window->size()) {
    window.emplace(document.backdrop().image(), window ? size.expandedTo(window->size()) : size);
  }
  window->cover(texels, lattice, document);
}

}  // namespace

void SlicePass::rehearse(const Layers& layers, Programs& programs) {
  Program& program = layers.labels.grid().is_flat() ? programs.flat_cells : programs.deep_cells;
  const GridTexture cells(Grid{{3, 3}}, cell_format, picture_unit);
  layers.bind(program);
  colour_cells(program, cells, {1, 1});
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

  const Grid& grid = layers_.labels.grid();
  const bool windowed = grid.is_reduced() || !layers_.are_current(workspace.document);
  const SliceWindow::Lattice lattice = lattice_for(view, ratio);
  const auto step = [&](int index) { return windowed ? static_cast<double>(lattice.step.at(index)) : 1; };
  const QSizeF texel(voxel_size_in(view).width() * step(0), voxel_size_in(view).height() * step(1));
  const QSizeF cell = texel.expandedTo(QSizeF(1, 1) / ratio);
  const QPointF corner(shown.left() - std::fmod(shown.left() - view.image.left(), cell.width()),
                       shown.bottom() + std::fmod(view.image.bottom() - shown.bottom(), cell.height()));
  const Shape count{static_cast<std::int64_t>((shown.right() - corner.x()) / cell.width()) + 1,
                    static_cast<std::int64_t>((corner.y() - shown.top()) / cell.height()) + 1};
  // A pan changes the count by one, which must not cost a new texture.
  if (!sheet.cells || sheet.cells->grid().shape.x < count.x || sheet.cells->grid().shape.y < count.y) {
    sheet.cells.emplace(Grid{{count.x + 2, count.y + 2}}, cell_format, picture_unit);
  }

  const auto texel_at = [&](double right, double up) {
    const Point position = view.position_at(corner + QPointF(right * cell.width(), -up * cell.height()));
    return windowed ? Point{position[lattice.axes[0]] / step(0), position[lattice.axes[1]] / step(1), 0}
                    : position;
  };
  const Point origin = texel_at(0, 0);
  const auto from_origin = [&](const Point& to) {
    return Point{to[0] - origin[0], to[1] - origin[1], to[2] - origin[2]};
  };
  if (windowed) {
    const Point end = texel_at(static_cast<double>(count.x), static_cast<double>(count.y));
    cover(sheet.window, {QPointF(origin[0], origin[1]), QPointF(end[0], end[1])}, lattice,
          workspace.document);
  }
  Program& program = windowed || grid.is_flat() ? programs_.flat_cells : programs_.deep_cells;
  layers_.apply(program, workspace);
  if (windowed) sheet.window->apply(program, workspace);
  const double texels_a_cell =
      windowed ? 1 : std::max(cell.width() / texel.width(), cell.height() / texel.height());
  const Look& look = workspace.appearance.look();
  program.set("origin", origin);
  program.set("right", from_origin(texel_at(1, 0)));
  program.set("up", from_origin(texel_at(0, 1)));
  program.setUniformValue("samples", static_cast<int>(std::clamp(std::ceil(texels_a_cell - 0.2), 1.0, 3.0)));
  program.setUniformValue("opacity", static_cast<float>(look.opacity));
  program.setUniformValue("outlines", look.outlines);
  colour_cells(program, *sheet.cells, count);

  sheet.corner = QPointF(corner.x(), size.height() - corner.y()) * ratio;
  sheet.cell = cell * ratio;
  sheet.ratio = ratio;
  sheet.place = {2 * shown.left() / size.width() - 1, 1 - 2 * shown.bottom() / size.height(),
                 2 * shown.width() / size.width(), 2 * shown.height() / size.height()};
}

void SlicePass::draw(Pane pane) {
  const Sheet& sheet = sheets_.at(static_cast<std::size_t>(pane));
  if (sheet.place.isEmpty()) return;
  Program& program = programs_.show_cells;
  program.bind();
  sheet.cells->bind();
  program.setUniformValue("first_corner", sheet.corner);
  program.setUniformValue("cell_size", sheet.cell);
  program.setUniformValue("line_width", static_cast<float>(sheet.ratio));
  program.draw_rectangle(sheet.place);
}

}  // namespace blobscope::ui
