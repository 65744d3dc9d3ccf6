#pragma once

#include <QImage>
#include <QLineF>
#include <algorithm>
#include <cmath>

namespace blobscope::ui {

/// Plain lines and dots in an RGB32 image, several times faster than QPainter draws them.
class PixelBand {
 public:
  explicit PixelBand(QImage& image)
      : pixels_(reinterpret_cast<QRgb*>(image.bits())), width_(image.width()), height_(image.height()) {}

  void line(QPointF from, QPointF to, QRgb colour) const {
    const QPointF shift = to - from;
    double enters = 0;
    double leaves = 1;
    const auto clip = [&](double start, double length, int side) {
      // A little short of the edges, so that rounding stays within them.
      const auto [low, high] = std::pair(1e-4 - start, side - 1e-4 - start);
      if (length == 0) {
        if (low > 0 || high < 0) leaves = -1;
        return;
      }
      enters = std::max(enters, std::min(low / length, high / length));
      leaves = std::min(leaves, std::max(low / length, high / length));
    };
    clip(from.x(), shift.x(), width_);
    clip(from.y(), shift.y(), height_);
    if (!(enters <= leaves)) return;
    const QPointF first = from + enters * shift;
    const QPointF span = (leaves - enters) * shift;
    const int steps = static_cast<int>(std::max(std::abs(span.x()), std::abs(span.y()))) + 1;
    const auto fixed = [](double value) { return static_cast<std::int64_t>(value * 0x1p32); };
    const std::int64_t right = fixed(span.x() / steps);
    const std::int64_t down = fixed(span.y() / steps);
    std::int64_t x = fixed(first.x());
    std::int64_t y = fixed(first.y());
    for (int step = 0; step <= steps; ++step, x += right, y += down)
      pixels_[(y >> 32) * width_ + (x >> 32)] = colour;
  }

  void dot(QPointF centre, double side, QRgb colour) const {
    const auto edge = [](double place, int length) {
      return static_cast<std::int64_t>(std::clamp(place + 0.5, 0.0, 1.0 * length));
    };
    const std::int64_t left = edge(centre.x() - side / 2, width_);
    const std::int64_t right = edge(centre.x() + side / 2, width_);
    for (std::int64_t y = edge(centre.y() - side / 2, height_); y < edge(centre.y() + side / 2, height_);
         ++y) {
      std::fill(pixels_ + y * width_ + left, pixels_ + y * width_ + right, colour);
    }
  }

 private:
  QRgb* pixels_;
  int width_;
  int height_;
};

}  // namespace blobscope::ui
