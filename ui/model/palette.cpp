#include "ui/model/palette.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace blobscope::ui {
namespace {

std::uint32_t rgb_from_hsv(double hue, double saturation, double value) {
  std::uint32_t rgb = 0;
  for (const double offset : {5.0, 3.0, 1.0}) {
    const double sector = std::fmod(offset + hue * 6, 6);
    const double level = value * (1 - saturation * std::clamp(std::min(sector, 4 - sector), 0.0, 1.0));
    rgb = rgb << 8 | static_cast<std::uint32_t>(std::lround(level * 255));
  }
  return rgb;
}

std::uint32_t rgb_in_gradient(double share) {
  // Viridis at even steps, without its darkest end, which would vanish in the views.
  constexpr std::array<std::uint32_t, 8> stops{0x472d7b, 0x3b528b, 0x2c728e, 0x21918c,
                                               0x28ae80, 0x5ec962, 0xaddc30, 0xfde725};
  const double place = share * (stops.size() - 1);
  const std::size_t stop = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  std::uint32_t rgb = 0;
  for (const int shift : {16, 8, 0}) {
    const double level = std::lerp(stops[stop] >> shift & 0xff, stops[stop + 1] >> shift & 0xff,
                                   place - static_cast<double>(stop));
    rgb = rgb << 8 | static_cast<std::uint32_t>(std::lround(level));
  }
  return rgb;
}

}  // namespace

std::uint32_t rgb_of(Swatch swatch, Palette palette) {
  if (palette == Palette::gradient)
    return swatch == 0 ? 0x808080 : rgb_in_gradient((swatch - 1.0) / (swatch_count - 2));
  if (palette == Palette::colour_blind_safe) {
    // Okabe and Ito's colours, without black.
    constexpr std::array<std::uint32_t, 7> safe{0xE69F00, 0x56B4E9, 0x009E73, 0xF0E442,
                                                0x0072B2, 0xD55E00, 0xCC79A7};
    return safe.at(swatch % safe.size());
  }
  constexpr double golden_turn = 0.381966;
  constexpr std::array saturations{0.66, 0.78, 0.52};
  return rgb_from_hsv(std::fmod(0.07 + swatch * golden_turn, 1.0), saturations.at(swatch % 3),
                      swatch % 4 == 3 ? 0.84 : 0.98);
}

bool look_alike(std::uint32_t rgb, std::uint32_t other_rgb) {
  const auto gap = [&](int shift) {
    return static_cast<int>(rgb >> shift & 0xff) - static_cast<int>(other_rgb >> shift & 0xff);
  };
  // The eye weighs green the most.
  return 3 * gap(16) * gap(16) + 4 * gap(8) * gap(8) + 2 * gap(0) * gap(0) < 120 * 120;
}

}  // namespace blobscope::ui
