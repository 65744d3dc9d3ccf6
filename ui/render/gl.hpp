#pragma once

#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QOpenGLFunctions_4_3_Core>
#include <QOpenGLShaderProgram>
#include <QStringList>
#include <QVector3D>
#include <memory>

#include "engine/core/geometry.hpp"
#include "ui/model/voxel.hpp"

namespace blobscope::ui {

/// The current context's functions. Throws Error if it is older than OpenGL 4.3.
QOpenGLFunctions_4_3_Core& gl();

/// Whether the display offers OpenGL 4.3.
bool has_modern_opengl();

/// Texture units, as the shaders' `binding`s name them.
enum TextureUnit : GLuint {
  image_unit,
  label_unit,
  swatch_unit,
  palette_unit,
  brick_unit,
  picture_unit,
  mark_unit
};

/// Owns a texture that is sampled without filtering.
class Texture {
 public:
  Texture(GLenum target, TextureUnit unit);
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;
  ~Texture();

  GLuint name() const { return name_; }
  GLenum target() const { return target_; }
  void bind() const;

 private:
  /// Unlike `gl()`, these outlast the context that made the texture.
  mutable QOpenGLFunctions functions_{QOpenGLContext::currentContext()};
  GLenum target_;
  TextureUnit unit_;
  GLuint name_ = 0;
};

/// A linked program from resources/shaders. Each stage follows `defines` and common.glsl.
class Program : public QOpenGLShaderProgram {
 public:
  /// A ".comp" file, or a ".frag" file, which draws the rectangle of rectangle.vert. Throws Error.
  explicit Program(const QString& file, const QStringList& defines = {});

  void set(const char* name, const Voxel& value);
  void set(const char* name, const Point& value);
  /// In normalised device coordinates.
  void draw_rectangle(const QRectF& rectangle);
  /// Runs at least this many invocations along each axis.
  void dispatch(const Voxel& invocations);
};

}  // namespace blobscope::ui
