#pragma once

#include <vtkObjectFactory.h>
#include <vtkOpenGLRenderWindow.h>
#include <vtkOpenGLShaderCache.h>
#include <vtkProp.h>
#include <vtkViewport.h>

#include <QOpenGLVertexArrayObject>
#include <functional>

#include "ui/render/gl.hpp"

namespace blobscope::ui {

/// Lets a pass draw within a VTK renderer, and leaves the state that VTK keeps track of as it was.
class PassProp : public vtkProp {
 public:
  static PassProp* New() { VTK_STANDARD_NEW_BODY(PassProp); }

  int RenderOpaqueGeometry(vtkViewport* viewport) override {
    vtkOpenGLRenderWindow::SafeDownCast(viewport->GetVTKWindow())->GetShaderCache()->ReleaseCurrentShader();
    draw_now();
    return 1;
  }

  void draw_now() {
    GLint active_texture = 0;
    gl().glGetIntegerv(GL_ACTIVE_TEXTURE, &active_texture);
    const QOpenGLVertexArrayObject::Binder binder(&no_vertices_);
    draw();
    gl().glActiveTexture(active_texture);
  }

  std::function<void()> draw;

 private:
  QOpenGLVertexArrayObject no_vertices_;
};

}  // namespace blobscope::ui
