#include "ui/widgets/figure.hpp"

#include <QPainter>
#include <QProgressBar>
#include <QTimer>

#include "ui/widgets/canvas.hpp"
#include "ui/widgets/dialogs.hpp"

namespace blobscope::ui {
namespace {

constexpr double longer_side = 3840;

class Drawing : public QObject {
 public:
  Drawing(Canvas& canvas, std::function<void(const QImage&)> drawn)
      : canvas_(canvas), drawn_(std::move(drawn)) {
    progress_->setTextVisible(false);
    dialog_ = open_question(*canvas.window(), "Export the figure", "Drawing the figure…", {progress_}, {});
    setParent(dialog_);
    connect(dialog_, &QDialog::finished, this, [this] {
      next_.stop();
      canvas_.hold(false);
    });
    connect(&canvas.workspace().document, &Document::opened, dialog_, &QDialog::reject);
    connect(&next_, &QTimer::timeout, this, &Drawing::draw_more);
    next_.start(0);
    canvas.hold(true);
  }

 private:
  void draw_more() try {
    // A result that was still on its way must not show in some pieces only.
    if (std::exchange(revision_, canvas_.revision()) != canvas_.revision() || figure_.isNull()) {
      ratio_ = longer_side / std::max(canvas_.width(), canvas_.height());
      figure_ = QImage(canvas_.size() * ratio_, QImage::Format_RGB32);
      corner_ = {};
    }
    const QImage piece = canvas_.piece_of_figure(ratio_, corner_);
    if (piece.isNull()) return;
    QPainter(&figure_).drawImage(corner_, piece);
    corner_.rx() += piece.width();
    if (corner_.x() >= figure_.width()) corner_ = {0, corner_.y() + piece.height()};
    progress_->setValue(100 * (corner_.y() + piece.height() * corner_.x() / figure_.width()) /
                        figure_.height());
    if (corner_.y() < figure_.height()) return;
    figure_.setDevicePixelRatio(ratio_);
    canvas_.caption(figure_);
    finish(figure_);
  } catch (const std::exception&) {
    finish({});
  }

  void finish(const QImage& figure) {
    dialog_->accept();
    drawn_(figure);
  }

  Canvas& canvas_;
  std::function<void(const QImage&)> drawn_;
  QProgressBar* progress_ = new QProgressBar;
  QDialog* dialog_ = nullptr;
  QTimer next_;
  std::uint64_t revision_ = 0;
  double ratio_ = 1;
  QImage figure_;
  QPoint corner_;
};

}  // namespace

void draw_figure(Canvas& canvas, const std::function<void(const QImage&)>& drawn) {
  new Drawing(canvas, drawn);
}

}  // namespace blobscope::ui
