#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/classic/algorithm.hpp"

namespace blobscope::classic {

/// What can be traced, in the order of a course.
enum class Method { flood_fill, two_pass, directional, tiles, buf, ha4, runs };

inline constexpr std::array all_methods{Method::flood_fill, Method::two_pass, Method::directional,
                                        Method::tiles,      Method::buf,      Method::ha4,
                                        Method::runs};

/// The first two methods are for teaching only, and have none.
std::optional<Algorithm> algorithm_of(Method method);
std::string_view name_of(Method method);
/// `wanted`, unless the method has only the other one of 4 and 8.
Connectivity connectivity_for(Method method, Connectivity wanted);

/// A 2D mask of zeros and ones.
struct Grid {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> cells = std::vector<std::uint8_t>(static_cast<std::size_t>(width) * height);

  std::uint8_t& at(int x, int y) { return cells[y * width + x]; }
  std::uint8_t at(int x, int y) const { return cells[y * width + x]; }
  bool contains(int x, int y) const { return x >= 0 && y >= 0 && x < width && y < height; }
  bool operator==(const Grid&) const = default;
};

}  // namespace blobscope::classic
