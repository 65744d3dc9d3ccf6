#pragma once

#include <vector>

#include "tests/support/patterns.hpp"

namespace blobscope::testing {

struct RuledImage {
  Image image;
  Rule rule;
};

/// An image for each join rule and its variants, with components of all sizes.
inline std::vector<RuledImage> image_for_each_rule(Shape shape, Random& random) {
  const std::vector<Value> steps{0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
  const std::vector<Value> signs{0, -3, 3, 1, std::numeric_limits<Value>::quiet_NaN()};
  const auto regions = [&](VoxelType type, int channels, const std::vector<Value>& palette) {
    return patches(type, shape, channels, palette, random);
  };
  using enum VoxelType;
  std::vector<RuledImage> all;
  all.emplace_back(noise(shape, 0.12, 1, random), Rule{.min = 1});
  all.emplace_back(noise(shape, 0.6, 1, random), Rule{.min = 1, .invert = true});
  all.emplace_back(spiral(shape), Rule{.min = 1});
  all.emplace_back(regions(f32, 1, signs), Rule{.min = 2, .two_sided = true});
  all.emplace_back(regions(u16, 1, steps), Rule{.join = Join::equal});
  all.emplace_back(regions(u8, 3, {0, 1}), Rule{.join = Join::equal});
  all.emplace_back(draw(shape, [&](auto...) { return random() % 24; }),
                   Rule{.join = Join::difference, .tolerances = {{1, 1}}});
  all.emplace_back(regions(i64, 3, steps), Rule{.join = Join::difference, .min = 2, .tolerances = {{0, 3}}});
  all.emplace_back(regions(u8, 3, steps), Rule{.join = Join::color, .tolerances = {{0, 4}}});
  return all;
}

}  // namespace blobscope::testing
