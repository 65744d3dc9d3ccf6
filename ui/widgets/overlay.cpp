#include "ui/widgets/overlay.hpp"

#include <QPainter>
#include <QStyle>
#include <array>
#include <cmath>
#include <numeric>

#include "ui/model/text.hpp"

namespace blobscope::ui {
namespace {

const QColor ink(0xd5, 0xda, 0xe4);
const QColor faint_ink(0x8f, 0x98, 0xaa);
const QColor divider(0x2c, 0x30, 0x3a);
const QColor plate(11, 12, 15, 190);
const QColor crosshair_ink(255, 255, 255, 120);

/// On a dark plate, so that it can be read over a bright image.
void write(QPainter& painter, const QRectF& frame, Qt::Alignment alignment, const QString& text,
           QColor colour) {
  // Cheaper than QPainter::boundingRect, which lays the text out once more.
  const QFontMetrics metrics = painter.fontMetrics();
  const QRectF box =
      QStyle::alignedRect(Qt::LeftToRight, alignment, {metrics.horizontalAdvance(text), metrics.height()},
                          frame.adjusted(10, 7, -10, -7).toRect());
  painter.fillRect(box.adjusted(-4, -1, 4, 1), plate);
  painter.setPen(colour);
  painter.drawText(box.topLeft() + QPointF(0, metrics.ascent()), text);
}

void paint_crosshair(QPainter& painter, const SliceView& view, const Voxel& voxel) {
  const QPoint centre = view.centre_of(voxel).toPoint();
  const QRect area = (view.image & view.frame).toRect();
  const double voxel_width = view.image.width() / static_cast<double>(view.shape[view.plane.right.axis]);
  const int gap = 8 + static_cast<int>(voxel_width / 2);
  for (const QRect& line : {QRect(QPoint(area.left(), centre.y()), centre - QPoint(gap, 0)),
                            QRect(centre + QPoint(gap, 0), QPoint(area.right(), centre.y())),
                            QRect(QPoint(centre.x(), area.top()), centre - QPoint(0, gap)),
                            QRect(centre + QPoint(0, gap), QPoint(centre.x(), area.bottom()))}) {
    if (line.isValid()) painter.fillRect(line & area, crosshair_ink);
  }
}

void paint_scale_bar(QPainter& painter, const SliceView& view, const Geometry& geometry) {
  const double longest = view.pixel_size * std::min(110.0, view.frame.width() / 5);
  const double power = std::pow(10, std::floor(std::log10(longest)));
  const double length = power * (longest >= 5 * power ? 5 : longest >= 2 * power ? 2 : 1);
  const double width = std::round(length / view.pixel_size);
  const QRectF bar(view.frame.right() - 10 - width, view.frame.bottom() - 10, width, 2);
  painter.fillRect(bar.adjusted(-1, -1, 1, 1), plate);
  painter.fillRect(bar, ink);
  write(painter, view.frame.adjusted(0, 0, 0, -6), Qt::AlignRight | Qt::AlignBottom,
        measure_text(length) + " " + (geometry.unit ? unit_text(*geometry.unit) : "px"), ink);
}

void paint_slice(QPainter& painter, const Workspace& workspace, const SliceView& view) {
  const bool volume = view.shape.dimensions() == 3;
  if (workspace.appearance.look().crosshair && (volume || !workspace.selection.is_empty())) {
    paint_crosshair(painter, view, workspace.selection.crosshair());
  }
  if (volume) {
    // In a narrow view, the name would run into the letter at the top.
    const bool crowded = !view.plane.letters.isEmpty() &&
                         painter.fontMetrics().horizontalAdvance(view.plane.name + "   x = 0000") + 20 >
                             view.frame.width() / 2;
    const QString place = QString("%1 = %2").arg(QChar('x' + view.plane.normal)).arg(view.slice);
    write(painter, view.frame, Qt::AlignLeft | Qt::AlignTop,
          crowded ? place : view.plane.name + "   " + place, ink);
  }
  const std::array<Qt::Alignment, 4> edges{Qt::AlignLeft | Qt::AlignVCenter,
                                           Qt::AlignRight | Qt::AlignVCenter, Qt::AlignTop | Qt::AlignHCenter,
                                           Qt::AlignBottom | Qt::AlignHCenter};
  for (int edge = 0; edge < view.plane.letters.size(); ++edge) {
    write(painter, view.frame, edges.at(edge), view.plane.letters[edge], faint_ink);
  }
  paint_scale_bar(painter, view, workspace.document.dataset().image().geometry);
}

void paint_axes(QPainter& painter, const QRectF& frame, const VolumeCamera& camera) {
  const std::array colours{QColor(0xf2, 0x7a, 0x72), QColor(0x7f, 0xd4, 0x8a), QColor(0x72, 0xa8, 0xf7)};
  const QPointF origin = frame.bottomLeft() + QPointF(46, -46);
  const auto axes = camera.axes();
  for (std::size_t index = 0; index < axes.size(); ++index) {
    const QPointF direction(axes[index].direction.x(), -axes[index].direction.y());
    painter.setPen(QPen(colours[index], 1.5));
    painter.drawLine(origin, origin + 24 * direction);
    painter.drawText(origin + 34 * direction + QPointF(-4, 4), axes[index].letter);
  }
}

/// Four corners that point outwards, or inwards once the view fills the window.
void paint_maximise_button(QPainter& painter, const QRectF& frame, bool maximised, bool hovered) {
  const QPointF centre = maximise_button(frame).center().toPoint();
  painter.fillRect(maximise_button(frame), hovered ? divider : plate);
  for (const QPointF corner : {QPointF(-1, -1), QPointF(1, -1), QPointF(-1, 1), QPointF(1, 1)}) {
    const QPointF tip = centre + corner * (maximised ? 2 : 6);
    const QPointF arm = corner * (maximised ? 4 : -4);
    painter.fillRect(QRectF(tip, QSizeF(arm.x(), arm.y() / 4)).normalized(), hovered ? ink : faint_ink);
    painter.fillRect(QRectF(tip, QSizeF(arm.x() / 4, arm.y())).normalized(), hovered ? ink : faint_ink);
  }
}

void paint_legend(QPainter& painter, const QRectF& frame, const Colouring& colouring) {
  constexpr int steps = 64;
  const Legend& legend = *colouring.legend();
  const double line = painter.fontMetrics().height() + 3;
  const QRectF bar(frame.right() - 24, frame.top() + 42 + line, 12, 2 * steps);
  for (int step = 0; step < steps; ++step) {
    painter.fillRect(QRectF(bar.left(), bar.bottom() - 2 * (step + 1), bar.width(), 2),
                     QColor(colouring.palette().at(1 + step * (swatch_count - 2) / (steps - 1))));
  }
  write(painter, QRectF(frame.topLeft(), QPointF(frame.right(), bar.top() + 2)),
        Qt::AlignRight | Qt::AlignBottom, legend.title + (legend.logarithmic ? " (log)" : ""), ink);
  if (std::isnan(legend.low)) return;
  const QRectF beside(QPointF(frame.left(), bar.top() - 7), QPointF(bar.left() + 2, bar.bottom() + 7));
  const double middle =
      legend.logarithmic ? std::sqrt(legend.low * legend.high) : std::midpoint(legend.low, legend.high);
  write(painter, beside, Qt::AlignRight | Qt::AlignTop, measure_text(legend.high), ink);
  write(painter, beside, Qt::AlignRight | Qt::AlignVCenter, measure_text(middle), faint_ink);
  write(painter, beside, Qt::AlignRight | Qt::AlignBottom, measure_text(legend.low), ink);
}

void paint_read_out(QPainter& painter, const Document& document, const SliceView& view, QPointF pointer) {
  const Voxel voxel = view.voxel_at(pointer);
  if (!contains(view.shape, voxel)) return;
  const QString text = read_out(document, voxel);
  write(painter, view.frame.adjusted(0, 0, 0, -26), Qt::AlignLeft | Qt::AlignBottom,
        painter.fontMetrics().elidedText(text, Qt::ElideLeft, static_cast<int>(view.frame.width()) - 20),
        ink);
}

std::vector<QRectF> frames_of(const Views& views) {
  std::vector<QRectF> frames(views.slices.size());
  std::ranges::transform(views.slices, frames.begin(), &SliceView::frame);
  if (views.volume) frames.emplace_back(*views.volume);
  return frames;
}

}  // namespace

QRectF maximise_button(const QRectF& frame) { return {frame.right() - 28, frame.top() + 4, 24, 24}; }

void paint_overlay(QPainter& painter, const Workspace& workspace, const Views& views,
                   const VolumeCamera& camera, std::int64_t reduction) {
  for (const SliceView& view : views.slices) paint_slice(painter, workspace, view);
  if (views.volume) {
    write(painter, *views.volume, Qt::AlignLeft | Qt::AlignTop,
          reduction > 1 ? QString("3D, reduced to 1:%1").arg(reduction) : "3D", ink);
    paint_axes(painter, *views.volume, camera);
  }
  if (workspace.colouring.legend()) paint_legend(painter, QRect({}, views.size), workspace.colouring);
  for (const QRectF& frame : frames_of(views)) {
    if (frame.left() > 0) painter.fillRect(QRectF(frame.topLeft(), QSizeF(1, frame.height())), divider);
    if (frame.top() > 0) painter.fillRect(QRectF(frame.topLeft(), QSizeF(frame.width(), 1)), divider);
  }
}

void warm_up_overlay(QPainter& painter) {
  QString letters;
  for (char letter = ' '; letter <= '~'; ++letter) letters += letter;
  write(painter, {0, 0, 200, 200}, Qt::AlignLeft | Qt::AlignTop, letters, ink);
  painter.fillRect(0, 0, 10, 10, ink);
}

void paint_controls(QPainter& painter, const Workspace& workspace, const Views& views,
                    std::optional<QPointF> pointer) {
  if (const SliceView* view = pointer ? views.slice_at(*pointer) : nullptr) {
    paint_read_out(painter, workspace.document, *view, *pointer);
  }
  if (workspace.document.dataset().shape().dimensions() == 2) return;
  const std::vector<QRectF> frames = frames_of(views);
  for (const QRectF& frame : frames) {
    paint_maximise_button(painter, frame, frames.size() == 1,
                          pointer && maximise_button(frame).contains(*pointer));
  }
}

}  // namespace blobscope::ui
