#include "engine/io/label_export.hpp"

#include <algorithm>

namespace blobscope::io {

VoxelType LabelExport::type() const {
  return highest() <= 0xff ? VoxelType::u8 : highest() <= 0xffff ? VoxelType::u16 : VoxelType::u32;
}

std::span<const std::byte> LabelExport::values(std::int64_t first, std::int64_t count) const {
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
  if (!classes.empty()) {
    copied.reset(size);
    std::ranges::transform(wide, copied.begin(), [&](std::uint32_t label) { return classes[label]; });
    wide = copied;
  }
  if (type() == VoxelType::u32) return std::as_bytes(wide);

  narrow.reset(size * size_of(type()));
  const auto convert = [&]<class Function>(Function function) {
    std::ranges::transform(wide, reinterpret_cast<decltype(function(0))*>(narrow.data()), function);
  };
  if (mask_value) {
    convert([on = *mask_value](std::uint32_t label) -> std::uint8_t { return label != 0 ? on : 0; });
  } else if (type() == VoxelType::u8) {
    convert([](std::uint32_t label) { return static_cast<std::uint8_t>(label); });
  } else {
    convert([](std::uint32_t label) { return static_cast<std::uint16_t>(label); });
  }
  return narrow;
}

}  // namespace blobscope::io
