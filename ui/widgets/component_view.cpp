#include "ui/widgets/component_view.hpp"

#include <QCoreApplication>
#include <QHeaderView>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyleOptionSlider>

#include "ui/model/text.hpp"
#include "ui/widgets/controls.hpp"
#include "ui/widgets/glyph_batch.hpp"

namespace blobscope::ui {
namespace {

/// Looks as style.qss says, which takes ten times as long to draw, and a drag changes it every frame.
class PlainScrollBar : public QScrollBar {
 protected:
  void paintEvent(QPaintEvent*) override {
    QStyleOptionSlider option;
    initStyleOption(&option);
    const QRect handle =
        style()->subControlRect(QStyle::CC_ScrollBar, &option, QStyle::SC_ScrollBarSlider, this);
    QPainter painter(this);
    painter.fillRect(rect(), palette().window());
    if (maximum() > 0)
      painter.fillRect(handle.adjusted(2, 2, -2, -2),
                       underMouse() ? palette().placeholderText() : palette().mid());
  }
};

/// Qt asks for its height whenever rows come or go, and the style sheet makes that slow.
class SteadyHeader : public QHeaderView {
 public:
  SteadyHeader() : QHeaderView(Qt::Horizontal) { setSectionsClickable(true); }

  QSize sizeHint() const override {
    if (hint_.isEmpty() || hint_font_ != font()) hint_ = {1, QHeaderView::sizeHint().height()};
    hint_font_ = font();
    return hint_;
  }

 private:
  mutable QSize hint_;
  mutable QFont hint_font_;
};

/// As wide as the column's usual values get. Columns that followed their cells would jump during a drag.
QString widest_text(const Column& column, const Document& document, int rows) {
  const Dataset& dataset = document.dataset();
  const auto [x, y, z] = dataset.shape();
  if (column.name == "label") return "000" + QString::number(std::max(rows, 9999));
  if (column.name == "slice") return QString::number(z);
  if (column.measure == Measure::size) {
    const double voxel =
        column.kind == Column::Kind::count ? 1 : dataset.image().geometry.voxel_size(document.dimensions());
    // Larger numbers are shown with an exponent.
    return measure_text(std::clamp(voxel * static_cast<double>(x * y * z), 1e6, 1e11));
  }
  if (column.measure == Measure::source_class)
    return QString::fromStdString(format_value(dataset.histogram.max));
  if (column.kind == Column::Kind::quantity || dataset.image().geometry.unit == Unit::m) return "0.000e-00";
  return QString("-%1.0").arg(std::max({x, y, z, std::int64_t{999}}));
}

}  // namespace

ComponentView::ComponentView(Workspace& workspace) : workspace_(workspace), model_(workspace.table) {
  setObjectName("table");
  setHorizontalHeader(new SteadyHeader);
  setModel(&workspace.table);
  setSelectionMode(NoSelection);
  setAutoScroll(false);
  setHorizontalScrollMode(ScrollPerPixel);
  viewport()->setAutoFillBackground(false);
  viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
  setVerticalScrollBar(new PlainScrollBar);
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
  set_up_table(*this, model_.sort_column(), model_.sort_order());

  connect(&model_, &ComponentModel::modelReset, this, [this] {
    const QSignalBlocker no_sorting(horizontalHeader());
    horizontalHeader()->setSortIndicator(model_.sort_column(), model_.sort_order());
  });
  connect(&model_, &ComponentModel::modelReset, this, &ComponentView::fit_columns);
  connect(&model_, &ComponentModel::refilled, this, [this] {
    if (least_width_of(ComponentModel::label_column) > columnWidth(ComponentModel::label_column))
      fit_columns();
    // Left for later, these would cost a drag a second frame for each result.
    executeDelayedItemsLayout();
    QCoreApplication::sendPostedEvents(this, QEvent::MetaCall);
    follow_selection(false);
  });
  connect(&workspace.selection, &Selection::chosen, this, [this] { follow_selection(true); });
  connect(&workspace.colouring, &Colouring::changed, viewport(), qOverload<>(&QWidget::update));
}

// Several times faster than a delegate, which matters as every frame of a drag repaints all cells.
void ComponentView::paintEvent(QPaintEvent*) {
  QPainter painter(viewport());
  int filled = 0;
  GlyphBatch plain(font());
  GlyphBatch highlighted = plain;
  const int baseline = (fontMetrics().capHeight() + 2) / 2;
  for (int row = std::max(rowAt(0), 0); row < model_.rowCount(); ++row) {
    const QRect line(0, rowViewportPosition(row), viewport()->width(), rowHeight(row));
    if (line.top() >= viewport()->height()) break;
    const std::uint32_t label = model_.label_in(row);
    const bool selected = workspace_.selection.contains(label);
    painter.fillRect(line, selected       ? palette().highlight()
                           : row % 2 == 1 ? palette().alternateBase()
                                          : palette().base());
    filled = line.bottom() + 1;
    painter.fillRect(columnViewportPosition(ComponentModel::label_column) + 12, line.center().y() - 4, 10, 10,
                     QColor(workspace_.colouring.rgb_of_label(label)));
    GlyphBatch& batch = selected ? highlighted : plain;
    for (int column = 0; column < model_.columnCount(); ++column) {
      const QPointF end(columnViewportPosition(column) + columnWidth(column) - 8,
                        line.center().y() + baseline);
      const int room = columnWidth(column) - (column == ComponentModel::label_column ? 32 : 10);
      // A number that is cut short would read as another number.
      if (!batch.add(model_.index(row, column).data().toString(), end, room)) batch.add("…", end, room);
    }
  }
  if (filled < viewport()->height())
    painter.fillRect(viewport()->rect().adjusted(0, filled, 0, 0), palette().base());
  plain.draw(painter, palette().text());
  highlighted.draw(painter, palette().highlightedText());
}

void ComponentView::choose_row(int row, Qt::KeyboardModifiers modifiers) {
  if (row < 0) return workspace_.selection.clear();
  choosing_ = true;
  if (modifiers.testFlag(Qt::ShiftModifier)) {
    const auto [top, bottom] = std::minmax({std::min(first_row_, model_.rowCount() - 1), row});
    std::vector<std::uint32_t> labels;
    for (int each = top; each <= bottom; ++each) labels.push_back(model_.label_in(each));
    workspace_.selection.select_many(labels);
  } else {
    first_row_ = row;
    workspace_.selection.select(model_.label_in(row), modifiers.testFlag(Qt::ControlModifier));
  }
  choosing_ = false;
}

void ComponentView::mousePressEvent(QMouseEvent* event) {
  QTableView::mousePressEvent(event);
  const int row = rowAt(event->pos().y());
  // A right click within the selection is for its menu.
  if (event->button() != Qt::LeftButton && row >= 0 && workspace_.selection.contains(model_.label_in(row)))
    return;
  choose_row(row, event->modifiers());
}

void ComponentView::mouseMoveEvent(QMouseEvent* event) {
  const int row = rowAt(event->pos().y());
  if (event->buttons() != Qt::LeftButton || event->modifiers() != Qt::NoModifier || row < 0 ||
      row == currentIndex().row())
    return;
  setCurrentIndex(model_.index(row, 0));
  choose_row(row, Qt::ShiftModifier);
}

void ComponentView::keyPressEvent(QKeyEvent* event) {
  const QModelIndex before = currentIndex();
  QTableView::keyPressEvent(event);
  if (currentIndex() != before) scrollTo(currentIndex());
  if (currentIndex().row() != before.row())
    choose_row(currentIndex().row(), event->modifiers() & Qt::ShiftModifier);
}

void ComponentView::follow_selection(bool reveal) {
  viewport()->update();
  const std::uint32_t label = workspace_.selection.label();
  if (choosing_ || label == 0) return;
  first_row_ = model_.row_of(label);
  const QModelIndex index = model_.index(first_row_, std::max(columnAt(0), 0));
  setCurrentIndex(index);
  if (reveal && workspace_.selection.labels().size() == 1) scrollTo(index);
}

void ComponentView::resizeEvent(QResizeEvent* event) {
  QTableView::resizeEvent(event);
  if (event->size().width() != event->oldSize().width()) fit_columns();
}

int ComponentView::least_width_of(int column) const {
  const Column& shown = model_.column(column);
  return std::max(
      fontMetrics().horizontalAdvance(widest_text(shown, workspace_.document, model_.rowCount())) + 14,
      fontMetrics().horizontalAdvance(QString::fromStdString(shown.title)) + 20);
}

int ComponentView::whole_width() const {
  int whole = verticalScrollBar()->sizeHint().width();
  for (int column = 0; column < model_.columnCount(); ++column) whole += least_width_of(column);
  return whole;
}

void ComponentView::fit_columns() {
  const int spare = std::max(0, width() - whole_width());
  for (int column = 0; column < model_.columnCount(); ++column) {
    setColumnWidth(column, least_width_of(column) + spare / model_.columnCount());
  }
}

}  // namespace blobscope::ui
