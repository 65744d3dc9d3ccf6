#include <QBoxLayout>
#include <QMouseEvent>
#include <QPainter>
#include <bit>
#include <cmath>

#include "ui/model/text.hpp"
#include "ui/widgets/controls.hpp"
#include "ui/widgets/panels.hpp"

namespace blobscope::ui {
namespace {

/// How many components there are of each size, with both on logarithmic scales.
class SizePlot : public QWidget {
 public:
  explicit SizePlot(Document& document) : document_(document) {
    setObjectName("sizes");
    setFixedHeight(44 + fontMetrics().height());
    setCursor(Qt::PointingHandCursor);
    setToolTip("Components by size in voxels. Click a bar to drop all smaller ones.");
    connect(&document, &Document::labeled, this, qOverload<>(&QWidget::update));
  }

 protected:
  void paintEvent(QPaintEvent*) override {
    if (!document_.is_open()) return;
    const auto& counts = document_.labeling().summary.by_size;
    const int base = height() - fontMetrics().height();
    const double tallest = std::log1p(std::max(std::ranges::max(counts), 1U));
    QPainter painter(this);
    painter.fillRect(0, base, width(), 1, palette().mid());
    for (int bar = 0; bar < bars(); ++bar) {
      const int tall = static_cast<int>(std::ceil((base - 4) * std::log1p(counts.at(bar)) / tallest));
      painter.fillRect(x_of(bar), base - tall, x_of(bar + 1) - x_of(bar) - 1, tall, palette().accent());
    }
    painter.setPen(palette().placeholderText().color());
    const std::array names{"1", "10", "100", "1k", "10k", "100k", "1M", "10M", "100M", "1G", "10G"};
    for (int power = 0; const QString name : names) {
      const int x = x_of(power++ * std::log2(10));
      if (x + fontMetrics().horizontalAdvance(name) + 3 > width()) break;
      painter.fillRect(x, base, 1, 5, palette().mid());
      painter.drawText(x + 3, height() - fontMetrics().descent() + 1, name);
    }
  }

  void mousePressEvent(QMouseEvent* event) override {
    const int bar = std::clamp(event->pos().x() * bars() / width(), 0, bars() - 1);
    document_.change_settings([bar](Settings& settings) {
      settings.filters.min_size = bar > 0 ? std::optional(std::uint64_t{1} << bar) : std::nullopt;
    });
  }

 private:
  int bars() const {
    return std::bit_width(static_cast<std::uint64_t>(document_.dataset().shape().voxels()));
  }
  int x_of(double bar) const { return static_cast<int>(bar * width() / bars()); }

  Document& document_;
};

QString total_text(const Dataset& dataset, const Result& result) {
  const Geometry& geometry = dataset.image().geometry;
  const int dimensions = dimensions_of(result.connectivity);
  const QString total =
      geometry.unit ? measure_text(static_cast<double>(result.voxels) * geometry.voxel_size(dimensions)) +
                          " " + size_unit_text(*geometry.unit, dimensions)
                    : count_text(result.voxels) + (dimensions == 2 ? " pixels" : " voxels");
  return QString("%1% of the image, %2").arg(measure_text(100 * result.foreground_fraction()), total);
}

QString spans_text(const Summary& summary, int dimensions) {
  QStringList axes;
  for (int axis = 0; axis < dimensions; ++axis) {
    if (summary.spans.at(axis)) axes << QChar('x' + axis);
  }
  const QString across = dimensions == 2 ? "from edge to edge" : "from face to face";
  return axes.isEmpty() ? "None connects " + across : "Connected " + across + " along " + axes.join(", ");
}

}  // namespace

QWidget* make_summary_panel(Document& document) {
  auto* total = new TextLine("total");
  auto* spans = new TextLine("spans");
  spans->setForegroundRole(QPalette::PlaceholderText);
  QObject::connect(&document, &Document::labeled, total, [=, &document] {
    total->set_text(total_text(document.dataset(), document.labeling().result));
    spans->set_text(spans_text(document.labeling().summary, document.dimensions()));
  });
  auto* panel = new QWidget;
  QVBoxLayout* column = make_column(panel);
  column->setSpacing(0);
  column->addWidget(total);
  column->addWidget(spans);
  column->addWidget(new SizePlot(document));
  return panel;
}

}  // namespace blobscope::ui
