#pragma once

#include <cstdint>

namespace blobscope::ui {

/// An index into a palette.
using Swatch = std::uint8_t;
inline constexpr int swatch_count = 256;

/// Behind every view, in both themes.
inline constexpr std::uint32_t ground_rgb = 0x0b0c0f;

/// The gradient runs from swatch 1 on; its swatch 0 is grey, for no value.
enum class Palette { vivid, colour_blind_safe, gradient };

/// As 0xRRGGBB. But for the gradient, consecutive swatches are far apart.
std::uint32_t rgb_of(Swatch swatch, Palette palette);

bool look_alike(std::uint32_t rgb, std::uint32_t other_rgb);

}  // namespace blobscope::ui
