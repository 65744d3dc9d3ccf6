#include "ui/render/gl.hpp"

#include <QFile>
#include <QOpenGLContext>
#include <QOpenGLVersionFunctionsFactory>
#include <QRectF>
#include <array>
#include <format>

#include "engine/core/error.hpp"

namespace blobscope::ui {
namespace {

QByteArray shader_text(const QString& name) {
  QFile file(":/shaders/" + name);
  if (!file.open(QFile::ReadOnly)) throw Error("the shader " + name.toStdString() + " is missing");
  return file.readAll();
}

}  // namespace

QOpenGLFunctions_4_3_Core& gl() {
  auto* functions = QOpenGLVersionFunctionsFactory::get<QOpenGLFunctions_4_3_Core>();
  if (functions) return *functions;
  const auto [major, minor] = QOpenGLContext::currentContext()->format().version();
  throw Error(std::format("the views need OpenGL 4.3, and this display has {}.{}", major, minor));
}

bool has_modern_opengl() {
  const QOpenGLContext* context = QOpenGLContext::globalShareContext();
  return context && context->isValid() && context->format().version() >= std::pair(4, 3);
}

Texture::Texture(GLenum target, TextureUnit unit) : target_(target), unit_(unit) {
  functions_.glGenTextures(1, &name_);
  bind();
  if (target == GL_TEXTURE_BUFFER) return;
  functions_.glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  functions_.glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

Texture::~Texture() { functions_.glDeleteTextures(1, &name_); }

void Texture::bind() const {
  functions_.glActiveTexture(GL_TEXTURE0 + unit_);
  functions_.glBindTexture(target_, name_);
}

Program::Program(const QString& file, const QStringList& defines) {
  QByteArray preamble = "#version 430 core\n";
  for (const QString& define : defines) preamble += "#define " + define.toUtf8() + "\n";
  const QByteArray source = preamble + shader_text("common.glsl") + shader_text(file);
  const bool added =
      file.endsWith(".comp")
          ? addShaderFromSourceCode(QOpenGLShader::Compute, source)
          : addShaderFromSourceCode(QOpenGLShader::Vertex, preamble + shader_text("rectangle.vert")) &&
                addShaderFromSourceCode(QOpenGLShader::Fragment, source);
  if (!added || !link()) throw Error(("the driver refused the shader " + file + ": " + log()).toStdString());
}

void Program::set(const char* name, const Voxel& value) {
  gl().glUniform3i(uniformLocation(name), static_cast<GLint>(value[0]), static_cast<GLint>(value[1]),
                   static_cast<GLint>(value[2]));
}

void Program::set(const char* name, const Point& value) {
  setUniformValue(name, static_cast<float>(value[0]), static_cast<float>(value[1]),
                  static_cast<float>(value[2]));
}

void Program::draw_rectangle(const QRectF& rectangle) {
  setUniformValue("corner", rectangle.topLeft());
  setUniformValue("extent", rectangle.size());
  gl().glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void Program::dispatch(const Voxel& invocations) {
  std::array<GLint, 3> group{};
  gl().glGetProgramiv(programId(), GL_COMPUTE_WORK_GROUP_SIZE, group.data());
  const auto groups = [&](int axis) {
    return static_cast<GLuint>((invocations[axis] + group[axis] - 1) / group[axis]);
  };
  gl().glDispatchCompute(groups(0), groups(1), groups(2));
  gl().glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                       GL_BUFFER_UPDATE_BARRIER_BIT);
}

}  // namespace blobscope::ui
