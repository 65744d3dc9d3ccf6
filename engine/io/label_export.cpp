#include "engine/io/label_export.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace blobscope::io {
namespace {

VoxelType narrowest_type_for(const std::vector<Value>& values) {
  using enum VoxelType;
  // In the order in which other programs are likely to read them.
  for (const VoxelType type : {u8, u16, i16, u32, i32, f32, i64, u64}) {
    const bool holds_all = visit_voxel_type(type, [&]<class T>(T) {
      return std::ranges::all_of(values, [](Value value) {
        using Limits = std::numeric_limits<T>;
        if (std::isinf(value)) return Limits::has_infinity;
        return value >= Limits::lowest() && value <= Limits::max() && static_cast<T>(value) == value;
      });
    });
    if (holds_all) return type;
  }
  return f64;
}

}  // namespace

ClassValues::ClassValues(const std::vector<Value>& values)
    : type(narrowest_type_for(values)),
      bytes(values.size() * size_of(type)),
      lowest(std::ranges::min(values)),
      highest(std::ranges::max(values)) {
  visit_voxel_type(type, [&]<class T>(T) {
    std::ranges::transform(values, reinterpret_cast<T*>(bytes.data()),
                           [](Value value) { return static_cast<T>(value); });
  });
}

VoxelType LabelExport::type() const {
  if (classes) return classes->type;
  return highest() <= 0xff ? VoxelType::u8 : highest() <= 0xffff ? VoxelType::u16 : VoxelType::u32;
}

std::span<const std::byte> LabelExport::values(std::int64_t first, std::int64_t count) const {
  progress.reach(first, shape().voxels());
  thread_local HostArray<std::uint32_t> copied;
  thread_local HostArray<std::byte> narrow;
  const auto size = static_cast<std::size_t>(std::min(count, shape().voxels() - first));
  std::span<const std::uint32_t> wide;
  if (result.labels->in_host_memory()) {
    wide = {result.labels->data() + first, size};
  } else {
    copied.reset(size);
    result.labels->read(first, copied);
    wide = copied;
  }
  if (!classes && type() == VoxelType::u32) return std::as_bytes(wide);

  narrow.reset(size * size_of(type()));
  const auto convert = [&]<class Function>(Function function) {
    std::ranges::transform(wide, reinterpret_cast<decltype(function(0))*>(narrow.data()), function);
  };
  if (classes) {
    visit_voxel_type(type(), [&]<class T>(T) {
      convert([of = reinterpret_cast<const T*>(classes->bytes.data())](std::uint32_t label) {
        return of[label];
      });
    });
  } else if (mask_value) {
    convert([on = *mask_value](std::uint32_t label) -> std::uint8_t { return label != 0 ? on : 0; });
  } else if (type() == VoxelType::u8) {
    convert([](std::uint32_t label) { return static_cast<std::uint8_t>(label); });
  } else {
    convert([](std::uint32_t label) { return static_cast<std::uint16_t>(label); });
  }
  return narrow;
}

}  // namespace blobscope::io
