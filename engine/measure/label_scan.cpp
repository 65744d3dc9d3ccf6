#include "engine/measure/label_scan.hpp"

namespace blobscope {

RowWindow::Stretch::Stretch(const LabelVolume& labels, std::int64_t first_row, std::int64_t end_row)
    : first(std::max<std::int64_t>(first_row, 0)) {
  const std::int64_t length = labels.shape().x;
  if (labels.in_host_memory()) {
    data = labels.data() + first * length;
  } else if (end_row > first) {
    fetched.reset(static_cast<std::size_t>((end_row - first) * length));
    labels.read(first * length, fetched);
    data = fetched.data();
  }
}

RowWindow::RowWindow(const LabelVolume& labels, std::int64_t first, std::int64_t end)
    : shape_(labels.shape()),
      own_(labels, first - 1, end),
      slice_before_(labels, first - shape_.y - 1, shape_.z > 1 ? end - shape_.y + 1 : 0) {}

LabelRow RowWindow::row(std::int64_t index) const {
  const std::int64_t y = index % shape_.y;
  const std::int64_t z = index / shape_.y;
  const auto at = [&](int dy, int dz) -> const std::uint32_t* {
    if (y + dy < 0 || y + dy >= shape_.y || z + dz < 0) return nullptr;
    const Stretch& stretch = dz == 0 ? own_ : slice_before_;
    return stretch.data + (index + dz * shape_.y + dy - stretch.first) * shape_.x;
  };
  return {y, z, shape_.x, {at(-1, -1), at(0, -1), at(1, -1), at(-1, 0), at(0, 0)}};
}

}  // namespace blobscope
