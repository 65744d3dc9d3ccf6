#include "ui/render/slice_window.hpp"

#include <QRegion>
#include <utility>

#include "engine/measure/labels_at.hpp"

namespace blobscope::ui {

SliceWindow::SliceWindow(const Image& image, QSize size)
    : size_(size),
      labels_(Grid{{size.width(), size.height()}}, label_format, label_unit),
      image_(image, labels_.grid()),
      shape_(image.shape()) {}

template <class Send>
void SliceWindow::each_missing(QRect texels, QRect held, const Send& send) const {
  constexpr int most_rows = 256;
  const Voxel strides{1, shape_.x, shape_.x * shape_.y};
  const std::int64_t across = strides[lattice_.axes[0]] * lattice_.step[0];
  const std::int64_t down = strides[lattice_.axes[1]] * lattice_.step[1];
  std::vector<std::uint64_t> voxels;
  for (const QRect missing : QRegion(texels) - held) {
    // A piece ends where the textures wrap.
    for (int top = missing.top(), rows = 0; top <= missing.bottom(); top += rows) {
      rows = std::min({missing.bottom() + 1 - top, size_.height() - top % size_.height(), most_rows});
      for (int left = missing.left(), columns = 0; left <= missing.right(); left += columns) {
        columns = std::min(missing.right() + 1 - left, size_.width() - left % size_.width());
        voxels.resize(static_cast<std::size_t>(rows) * columns);
        std::uint64_t* voxel = voxels.data();
        for (int y = top; y < top + rows; ++y) {
          for (int x = left; x < left + columns; ++x) *voxel++ = lattice_.first + y * down + x * across;
        }
        send(Voxel{left % size_.width(), top % size_.height(), 0}, Voxel{columns, rows, 1}, voxels);
      }
    }
  }
}

void SliceWindow::cover(QRect texels, const Lattice& lattice, const Document& document) {
  const auto last = [&](int axis) {
    return static_cast<int>((shape_[lattice.axes[axis]] - 1) / lattice.step[axis]);
  };
  texels &= QRect(QPoint(), QPoint(last(0), last(1)));
  const Labeling& labeling = document.labeling();
  const QRect held = std::exchange(lattice_, lattice) == lattice ? held_ : QRect();
  const bool same_labels = std::exchange(serial_, labeling.serial) == labeling.serial;
  held_ = texels;
  each_missing(texels, held, [&](const Voxel& corner, const Voxel& size, const auto& voxels) {
    image_.write(corner, size, document.backdrop().image(), voxels);
  });
  each_missing(texels, same_labels ? held : QRect(),
               [&](const Voxel& corner, const Voxel& size, const auto& voxels) {
                 labels_.write(corner, size, labels_at(*labeling.result.labels, voxels).data());
               });
}

void SliceWindow::apply(Program& program, const Workspace& workspace) const {
  labels_.bind();
  image_.apply(program, workspace.appearance.look().window);
  // The shader reads nothing beyond what is held but at the image's edges, where it clamps.
  program.set("grid_size", Voxel{held_.right() + 1, held_.bottom() + 1, 1});
  program.set("wrap", Voxel{size_.width() - 1, size_.height() - 1, 0});
}

}  // namespace blobscope::ui
