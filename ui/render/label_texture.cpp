#include "ui/render/label_texture.hpp"

#include <array>
#include <utility>

namespace blobscope::ui {

LabelTexture::LabelTexture(const Grid& grid) : labels_(grid, label_format, label_unit) {
  // Every texture has its format from the start, since a driver may compile shaders for those.
  const std::array<std::uint8_t, 1> none{};
  swatches_.fill(none);
  marks_.fill(none);
  palette_.bind();
  gl().glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, swatch_count, 1);
}

bool LabelTexture::copy_on_device(const LabelVolume& labels) {
  reason_for_upload_ = labels.device() == Device::cpu ? "the labels lie in host memory"
                       : grid().is_reduced()          ? "the image is larger than a texture"
                                                      : interop_failure_;
  if (!reason_for_upload_.empty()) return false;
  try {
    if (!shared_) shared_.emplace(labels_.name(), labels_.target(), labels.data());
    shared_->copy_from(labels.data(), labels.shape());
    return true;
  } catch (const DeviceError& error) {
    shared_.reset();
    reason_for_upload_ = interop_failure_ = error.what();
    return false;
  }
}

bool LabelTexture::copy(const LabelVolume& labels, bool at_rest) {
  if (copy_on_device(labels)) return true;
  const Voxel size = grid().size();
  const std::int64_t slab = labels_.slab_from(slices_sent_);
  if (!at_rest && slab < size[2]) return false;
  if (labels.device() == Device::cpu && !grid().is_reduced()) {
    labels_.write({0, 0, slices_sent_}, {size[0], size[1], slab},
                  labels.data() + slices_sent_ * size[0] * size[1]);
  } else {
    labels_.fill<std::uint32_t>(slices_sent_, slab, 1,
                                [&](std::int64_t first, auto out) { labels.read(first, out); });
  }
  return (slices_sent_ += slab) == size[2];
}

void LabelTexture::LabelBytes::fill(std::span<const std::uint8_t> bytes) const {
  gl().glBindBuffer(GL_TEXTURE_BUFFER, buffer.bufferId());
  gl().glBufferData(GL_TEXTURE_BUFFER, std::ssize(bytes), bytes.data(), GL_STREAM_DRAW);
  texture.bind();
  gl().glTexBuffer(GL_TEXTURE_BUFFER, GL_R8UI, buffer.bufferId());
}

void LabelTexture::show(const Labeling& labeling, bool at_rest) {
  if (std::exchange(serial_under_way_, labeling.serial) != labeling.serial) slices_sent_ = 0;
  if (serial_ != labeling.serial && copy(*labeling.result.labels, at_rest)) serial_ = labeling.serial;
}

void LabelTexture::show_colours(const Workspace& workspace) {
  const Colouring& colouring = workspace.colouring;
  if (std::exchange(swatches_.revision, colouring.revision()) != colouring.revision()) {
    swatches_.fill(colouring.swatches());
    palette_.bind();
    gl().glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, swatch_count, 1, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV,
                         colouring.palette().data());
  }
  const Selection& selection = workspace.selection;
  if (std::exchange(marks_.revision, selection.revision()) != selection.revision()) {
    // The shaders take the last entry for all higher labels.
    std::vector<std::uint8_t> marks(selection.is_empty() ? 1 : std::size_t{selection.labels().back()} + 2);
    for (const std::uint32_t label : selection.labels()) marks[label] = 1;
    marks_.fill(marks);
  }
}

void LabelTexture::bind() const {
  labels_.bind();
  swatches_.texture.bind();
  marks_.texture.bind();
  palette_.bind();
}

std::vector<std::uint32_t> LabelTexture::read_back() const {
  std::vector<std::uint32_t> texels(grid().texels());
  labels_.bind();
  gl().glGetTexImage(labels_.target(), 0, GL_RED_INTEGER, GL_UNSIGNED_INT, texels.data());
  return texels;
}

}  // namespace blobscope::ui
