#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "engine/arrays/passes.hpp"

namespace blobscope::arrays {
namespace {

constexpr std::int64_t tile_side = 64;

struct Axis {
  std::int64_t length;
  std::int64_t from;
  std::int64_t to;
};

/// Reads along `down` and writes along `across`, so that each cache line is visited once.
template <class T>
void transpose_tile(const T* from, T* to, Axis across, Axis down) {
  std::array<std::array<T, tile_side>, tile_side> tile;
  for (std::int64_t x = 0; x < across.length; ++x) {
    const T* column = from + x * across.from;
    for (std::int64_t y = 0; y < down.length; ++y) tile[x][y] = column[y * down.from];
  }
  for (std::int64_t y = 0; y < down.length; ++y) {
    for (std::int64_t x = 0; x < across.length; ++x) to[y * down.to + x * across.to] = tile[x][y];
  }
}

template <class T>
void copy_plane(const T* from, T* to, Axis across, Axis down) {
  if (std::abs(across.from) <= std::abs(down.from) || down.length == 1) {
    for (std::int64_t y = 0; y < down.length; ++y, from += down.from, to += down.to) {
      for (std::int64_t x = 0; x < across.length; ++x) to[x * across.to] = from[x * across.from];
    }
    return;
  }
  for (std::int64_t x = 0; x < across.length; x += tile_side) {
    const Axis part{std::min(tile_side, across.length - x), across.from, across.to};
    transpose_tile(from + x * across.from, to + x * across.to, part, down);
  }
}

template <class T>
void copy_voxels(const ImageView& view, T* out) {
  const Strides dense = dense_strides(view.shape, view.channels);
  const Axis across{view.shape.x, view.strides.x, dense.x};
  std::array others{Axis{view.shape.y, view.strides.y, dense.y}, Axis{view.shape.z, view.strides.z, dense.z},
                    Axis{view.batch, view.strides.batch, dense.batch}};
  std::ranges::sort(others, {}, [](Axis axis) { return std::pair(axis.length == 1, std::abs(axis.from)); });
  const auto [down, middle, outer] = others;
  const std::int64_t bands = (down.length + tile_side - 1) / tile_side;
  tbb::parallel_for(std::int64_t{0}, bands * middle.length * outer.length, [&](std::int64_t band) {
    const std::int64_t y = band % bands * tile_side;
    const auto [item, z] = std::div(band / bands, middle.length);
    const T* from = static_cast<const T*>(view.data) + y * down.from + z * middle.from + item * outer.from;
    T* to = out + y * down.to + z * middle.to + item * outer.to;
    for (int channel = 0; channel < view.channels; ++channel) {
      copy_plane(from + channel * view.strides.channel, to + channel, across,
                 {std::min(tile_side, down.length - y), down.from, down.to});
    }
  });
}

}  // namespace

void copy_dense_on_host(const ImageView& view, void* out) {
  visit_voxel_type(view.type, [&]<class T>(T) { copy_voxels(view, static_cast<T*>(out)); });
}

}  // namespace blobscope::arrays
