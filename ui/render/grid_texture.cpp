#include "ui/render/grid_texture.hpp"

#include <array>

namespace blobscope::ui {
namespace {

std::array<GLint, 3> narrow(const Voxel& voxel) {
  return {static_cast<GLint>(voxel[0]), static_cast<GLint>(voxel[1]), static_cast<GLint>(voxel[2])};
}

}  // namespace

GridTexture::GridTexture(const Grid& grid, TexelFormat format, TextureUnit unit)
    : Texture(grid.is_flat() ? GL_TEXTURE_2D : GL_TEXTURE_3D, unit), grid_(grid), format_(format) {
  const auto [width, height, depth] = narrow(grid.size());
  // OpenGL keeps a flag for each kind of error, and earlier ones are not ours.
  for (int flag = 0; flag < 8; ++flag) gl().glGetError();
  if (grid.is_flat()) {
    gl().glTexStorage2D(target(), 1, format.internal, width, height);
  } else {
    gl().glTexStorage3D(target(), 1, format.internal, width, height, depth);
  }
  if (gl().glGetError() != GL_NO_ERROR) throw OutOfTextureMemory();
}

void GridTexture::write(const Voxel& first, const Voxel& size, const void* texels) {
  const auto [x, y, z] = narrow(first);
  const auto [width, height, depth] = narrow(size);
  bind();
  gl().glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  if (grid_.is_flat()) {
    gl().glTexSubImage2D(target(), 0, x, y, width, height, format_.layout, format_.type, texels);
  } else {
    gl().glTexSubImage3D(target(), 0, x, y, z, width, height, depth, format_.layout, format_.type, texels);
  }
}

}  // namespace blobscope::ui
