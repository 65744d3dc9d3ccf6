// Labels a small picture with the engine alone, and prints each blob's size and centroid.

#include <array>
#include <format>
#include <iostream>

#include "engine/label/label.hpp"

int main() try {
  using namespace blobscope;
  constexpr Shape shape{8, 3};
  const char* const picture =
      "XX....X."
      "XX.....X"
      "....X..X";

  std::array<std::uint32_t, shape.voxels()> labels{};
  Labeler labeler(Device::cpu);
  labeler.label({.image = {picture, VoxelType::u8, shape},
                 .rule = {.min = 'X'},
                 .connectivity = Connectivity::c8,
                 .labels = labels.data(),
                 .measure = true});
  ComponentTable table;
  labeler.take_table(table);
  for (const Component& blob : table) {
    std::cout << std::format("{} at ({:.1f}, {:.1f})\n", blob.voxels, blob.centroid()[0], blob.centroid()[1]);
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
