#include "ui/render/volume_pass.hpp"

#include <QRect>
#include <array>
#include <cmath>
#include <utility>

namespace blobscope::ui {
namespace {

/// As in common.glsl.
constexpr std::int64_t brick_side = 8;
constexpr TexelFormat brick_format{GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE};
constexpr TexelFormat picture_format{GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT};

Grid bricks_of(const Grid& grid) {
  const Voxel size = grid.size();
  // At least two slices, which makes it a 3D texture.
  return {{size[0], size[1], std::max<std::int64_t>(size[2], 2)}, {brick_side, brick_side, brick_side}};
}

Voxel texel_of(const std::array<std::uint32_t, 3>& voxel, const Grid& grid) {
  return {voxel[0] / grid.step[0], voxel[1] / grid.step[1], voxel[2] / grid.step[2]};
}

}  // namespace

VolumePass::VolumePass(const Layers& layers, Programs& programs, std::int64_t rays_a_frame)
    : layers_(layers),
      programs_(programs),
      rays_a_frame_(rays_a_frame),
      bricks_(bricks_of(layers.labels.grid()), brick_format, brick_unit) {
  picked_.create();
  gl().glBindBuffer(GL_SHADER_STORAGE_BUFFER, picked_.bufferId());
  gl().glBufferData(GL_SHADER_STORAGE_BUFFER, 4 * sizeof(GLint), nullptr, GL_DYNAMIC_READ);
}

void VolumePass::rehearse(const Layers& layers, Programs& programs) {
  const VolumePass pass(layers, programs, 1);
  const GridTexture picture(Grid{{3, 3}}, picture_format, picture_unit);
  layers.bind(programs.find_bricks);
  gl().glBindImageTexture(0, pass.bricks_.name(), 0, GL_TRUE, 0, GL_WRITE_ONLY, brick_format.internal);
  programs.find_bricks.dispatch({1, 1, 1});
  layers.bind(programs.cast_rays);
  gl().glBindImageTexture(0, picture.name(), 0, GL_FALSE, 0, GL_WRITE_ONLY, picture_format.internal);
  gl().glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, pass.picked_.bufferId());
  // No pixel lies in this region.
  gl().glUniform4i(programs.cast_rays.uniformLocation("region"), 1, 1, 0, 0);
  programs.cast_rays.dispatch({1, 1, 1});
}

VolumePass::Content VolumePass::content_of(const VolumeView& view, const Workspace& workspace) const {
  const Look& look = workspace.appearance.look();
  const Grid& grid = layers_.labels.grid();
  Content content{view,
                  layers_.labels.serial(),
                  workspace.selection.revision(),
                  workspace.colouring.revision(),
                  look.isolate,
                  look.window};
  for (int axis = 0; axis < 3; ++axis) content.high[axis] = grid.size()[axis] - 1;
  if (look.cut) {
    const int axis = slice_plane(workspace.document.dataset().image().geometry, *look.cut).normal;
    const std::int64_t slice = workspace.selection.crosshair()[axis];
    const bool eye_above = view.voxel_to_eye.inverted().column(3)[axis] > static_cast<float>(slice);
    (eye_above ? content.high : content.low)[axis] = slice / grid.step[axis];
  }
  return content;
}

bool VolumePass::find_occupied_bricks(const Workspace& workspace) {
  if (std::exchange(serial_of_bricks_, layers_.labels.serial()) == layers_.labels.serial()) return false;
  layers_.apply(programs_.find_bricks, workspace);
  gl().glBindImageTexture(0, bricks_.name(), 0, GL_TRUE, 0, GL_WRITE_ONLY, GL_R8UI);
  programs_.find_bricks.dispatch(bricks_.grid().size());
  return true;
}

void VolumePass::update(const VolumeView& view, const Workspace& workspace, bool may_refine) {
  const int width = view.pixels.width();
  const int height = view.pixels.height();
  if (const Content content = content_of(view, workspace); content != shown_) {
    if (view.pixels != shown_.view.pixels) {
      picture_.emplace(Grid{{width, height}}, picture_format, picture_unit);
    }
    shown_ = content;
    find_occupied_bricks(workspace);
    const int stride =
        static_cast<int>(std::ceil(std::sqrt(1.0 * width * height / static_cast<double>(rays_a_frame_))));
    cast(workspace, {0, 0, width, height}, stride);
    refined_rows_ = stride == 1 ? height : 0;
  } else if (may_refine && !is_refined()) {
    const int rows =
        static_cast<int>(std::clamp<std::int64_t>(rays_a_frame_ / width, 1, height - refined_rows_));
    refined_rows_ += rows;
    cast(workspace, {0, height - refined_rows_, width, rows}, 1);
  }
}

void VolumePass::cast(const Workspace& workspace, QRect pixels, int stride) {
  const Grid& grid = layers_.labels.grid();
  QMatrix4x4 texel_to_eye = shown_.view.voxel_to_eye;
  texel_to_eye.scale(static_cast<float>(grid.step[0]), static_cast<float>(grid.step[1]),
                     static_cast<float>(grid.step[2]));
  const QMatrix4x4& eye_to_clip = shown_.view.eye_to_clip;

  Program& program = programs_.cast_rays;
  layers_.apply(program, workspace);
  bricks_.bind();
  gl().glBindImageTexture(0, picture_->name(), 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA16);
  gl().glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, picked_.bufferId());
  program.setUniformValue("eye_to_texel", texel_to_eye.inverted());
  program.setUniformValue("texel_to_clip", eye_to_clip * texel_to_eye);
  program.setUniformValue("half_view", 1 / eye_to_clip(0, 0), 1 / eye_to_clip(1, 1));
  program.set("kept_low", shown_.low);
  program.set("kept_high", shown_.high);
  program.set("selected_low", texel_of(workspace.selection.whole().min, grid));
  program.set("selected_high", texel_of(workspace.selection.whole().max, grid));
  const Document& document = workspace.document;
  program.setUniformValue("follows_image", document.labeling().result.rule.join == Join::range &&
                                               !document.underlay() && !document.dataset().segmentation);
  gl().glUniform4i(program.uniformLocation("region"), pixels.left(), pixels.top(), pixels.right(),
                   pixels.bottom());
  program.setUniformValue("stride", stride);
  program.dispatch({(pixels.width() - 1) / stride + 1, (pixels.height() - 1) / stride + 1, 1});
}

void VolumePass::draw(const QRectF& place) {
  if (!picture_) return;
  programs_.show_picture.bind();
  picture_->bind();
  programs_.show_picture.draw_rectangle(place);
}

std::optional<Voxel> VolumePass::pick(QPoint pixel, const Workspace& workspace) {
  if (!QRect({}, shown_.view.pixels).contains(pixel)) return {};
  update(shown_.view, workspace, false);
  cast(workspace, {pixel, pixel}, 1);
  std::array<GLint, 4> picked{};
  gl().glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, sizeof picked, picked.data());
  if (picked[3] == 0) return {};
  const Voxel& step = layers_.labels.grid().step;
  return Voxel{picked[0] * step[0], picked[1] * step[1], picked[2] * step[2]};
}

}  // namespace blobscope::ui
