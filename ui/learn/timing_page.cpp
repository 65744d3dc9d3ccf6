#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <cmath>
#include <stop_token>

#include "engine/classic/trace/timing.hpp"
#include "engine/core/error.hpp"
#include "ui/learn/chalk.hpp"
#include "ui/learn/panels.hpp"
#include "ui/model/text.hpp"
#include "ui/model/worker.hpp"
#include "ui/widgets/controls.hpp"

namespace blobscope::ui {
namespace {

using classic::Timing;

class TimingChart : public QWidget {
 public:
  QString title = "How long does each algorithm take on this machine?";
  std::vector<Timing> timings;

 protected:
  void paintEvent(QPaintEvent*) override {
    Chalk chalk(this, size(), palette());
    chalk.set_face(28, Chalk::Face::bold);
    chalk.write(chalk.board, Qt::AlignLeft, title, chalk.text);
    chalk.set_face(20);
    chalk.write(chalk.board, Qt::AlignBottom | Qt::TextWordWrap,
                "On the CPU, one core takes the threads of the four published GPU algorithms one by one, so "
                "those bars show their work and not their speed on a GPU. Runs and tiles uses every core.",
                chalk.faint);
    const QRectF plot = chalk.board.adjusted(370, 62, -150, -104);
    const double row_height = plot.height() / classic::all_methods.size();
    const auto row_of = [&](classic::Method method) {
      return QRectF(plot.left(), plot.top() + static_cast<int>(method) * row_height, plot.width(),
                    row_height);
    };
    chalk.set_face(23);
    for (const classic::Method method : classic::all_methods) {
      chalk.write(row_of(method).adjusted(-370, 0, 0, -row_height * 0.4), Qt::AlignBottom,
                  lesson_of(method).title, chalk.text);
    }
    if (timings.empty()) return;

    const auto [fastest, slowest] = std::ranges::minmax(timings, {}, &Timing::milliseconds);
    const int low = static_cast<int>(std::floor(std::log10(fastest.milliseconds / 1.5)));
    const int high = static_cast<int>(std::ceil(std::log10(slowest.milliseconds)));
    const auto x_of = [&](double exponent) {
      return plot.left() + plot.width() * (exponent - low) / (high - low);
    };
    chalk.set_face(18);
    for (int exponent = low; exponent <= high; ++exponent) {
      chalk.setPen(QPen(chalk.line, 1.5));
      chalk.drawLine(QLineF(x_of(exponent), plot.top(), x_of(exponent), plot.bottom()));
      chalk.write({x_of(exponent) - 80, plot.bottom() + 4, 160, 30}, Qt::AlignHCenter,
                  QString::number(std::pow(10, exponent), 'f', std::max(0, -exponent)) + " ms", chalk.faint);
    }
    for (const Timing& timing : timings) {
      const QRectF row = row_of(timing.method);
      const bool on_gpu = timing.device == Device::cuda;
      const bool alone = std::ranges::count(timings, timing.method, &Timing::method) == 1;
      QRectF bar(row.left(),
                 row.top() + row_height * (alone    ? 0.28
                                           : on_gpu ? 0.52
                                                    : 0.12),
                 0, row_height * (alone ? 0.48 : 0.36));
      bar.setRight(x_of(std::log10(timing.milliseconds)));
      chalk.fillRect(bar, on_gpu ? chalk.writing : chalk.accent);
      chalk.set_face(20);
      chalk.write(bar.translated(bar.width() + 10, 0), Qt::AlignVCenter | Qt::TextDontClip,
                  measure_text(timing.milliseconds) + (on_gpu ? " ms, GPU" : " ms, CPU"), chalk.text);
      chalk.set_face(17);
      if (on_gpu) continue;
      chalk.write(row.adjusted(-370, row_height * 0.6, 0, 0), Qt::AlignTop,
                  QString("%1-connected, ").arg(static_cast<int>(timing.connectivity)) +
                      components_text(timing.components),
                  chalk.faint);
    }
  }
};

class TimingPage : public QWidget {
 public:
  TimingPage(const Classroom& classroom, const ImageMask& image_mask) : classroom_(classroom) {
    auto* row = new QHBoxLayout;
    row->setContentsMargins(14, 4, 14, 0);
    row->addWidget(make_button("time_image", "Time the open image", "Its foreground around the crosshair",
                               [this, image_mask] {
                                 try {
                                   const std::optional<classic::Grid> mask = image_mask();
                                   mask ? start(*mask, "The open image")
                                        : status_->setText("No image is open. Open one from the File menu.");
                                 } catch (const Error& error) {
                                   status_->setText(QString::fromUtf8(error.what()));
                                 }
                               }));
    row->addWidget(make_button("time_grid", "Time the grid", {},
                               [this] { start(classroom_.setup().grid, "The grid"); }));
    row->addWidget(make_button("time_large", "Time the preset at 512 × 512", {}, [this] {
      const std::optional<classic::Preset> preset = classroom_.preset();
      if (!preset) return status_->setText("The grid is your own. Choose a preset under Steps.");
      start(make_preset(*preset, 512, classroom_.setup().connectivity),
            "The preset “" + QString::fromUtf8(name_of(*preset)) + "”");
    }));
    status_->setObjectName("timing_status");
    row->addWidget(status_, 1);
    row->addWidget(cancel_);
    cancel_->hide();
    QVBoxLayout* column = make_column(this);
    column->addLayout(row);
    column->addWidget(chart_, 1);
  }

  ~TimingPage() override { stop_.request_stop(); }

 private:
  void start(const classic::Grid& grid, const QString& name) {
    std::exchange(stop_, {}).request_stop();
    chart_->title = name + QString(", %1 × %2, on this machine").arg(grid.width).arg(grid.height);
    chart_->timings.clear();
    chart_->update();
    status_->setText("Timing…");
    cancel_->show();
    for (const classic::Method method : classic::all_methods) {
      const Connectivity connectivity = connectivity_for(method, classroom_.setup().connectivity);
      worker_.run(
          [=, stop = stop_.get_token()] {
            std::vector<Timing> timings;
            if (!stop.stop_requested())
              timings.push_back(time_method(method, Device::cpu, grid, connectivity, stop));
            if (!stop.stop_requested() && algorithm_of(method) && gpu_status().usable) {
              timings.push_back(time_method(method, Device::cuda, grid, connectivity, stop));
            }
            return timings;
          },
          [this, method, stop = stop_.get_token()](auto& outcome) {
            if (!stop.stop_requested()) show_outcome(outcome, method == classic::all_methods.back());
          });
    }
  }

  void show_outcome(std::future<std::vector<Timing>>& outcome, bool last) try {
    std::ranges::copy(outcome.get(), std::back_inserter(chart_->timings));
    chart_->update();
    const QString gpu = QString::fromStdString(gpu_status().description);
    if (!last) return;
    finish(QString("%1 medians. ").arg(chart_->timings.size()) +
           (gpu_status().usable ? "The GPU is " : "No GPU: ") + gpu + ".");
  } catch (const std::exception& error) {
    finish(QString::fromUtf8(error.what()));
  }

  void finish(const QString& outcome) {
    stop_.request_stop();
    status_->setText(outcome);
    cancel_->hide();
  }

  const Classroom& classroom_;
  TimingChart* chart_ = new TimingChart;
  QLabel* status_ = make_label({}, "faint");
  QPushButton* cancel_ = make_button("stop_timing", "Cancel", {}, [this] { finish("Cancelled."); });
  std::stop_source stop_;
  Worker worker_;
};

}  // namespace

QWidget* make_timing_page(const Classroom& classroom, const ImageMask& image_mask) {
  return new TimingPage(classroom, image_mask);
}

}  // namespace blobscope::ui
