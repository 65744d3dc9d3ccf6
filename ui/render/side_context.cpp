#include "ui/render/side_context.hpp"

#include <QOpenGLContext>

#include "engine/core/error.hpp"
#include "ui/render/gl.hpp"

namespace blobscope::ui {

SideContext::SideContext() { surface_.create(); }

void SideContext::run(const std::function<void()>& job, const std::function<void(std::future<void>&)>& done) {
  gl().glFinish();
  if (!QOpenGLContext::supportsThreadedOpenGL()) {
    job();
    return worker_.run([] {}, done);
  }
  worker_.run(
      [this, job] {
        QOpenGLContext context;
        context.setShareContext(QOpenGLContext::globalShareContext());
        if (!context.create() || !context.makeCurrent(&surface_))
          throw Error("OpenGL refused a second context");
        job();
        gl().glFinish();
      },
      done);
}

}  // namespace blobscope::ui
