#pragma once

#include <QOffscreenSurface>
#include <functional>

#include "ui/model/worker.hpp"

namespace blobscope::ui {

/// Does slow OpenGL work on another thread, in a context that shares programs and textures with all others.
class SideContext {
 public:
  SideContext();

  /// As `Worker::run`. What the current context has been asked to do is finished first.
  void run(const std::function<void()>& job, const std::function<void(std::future<void>&)>& done);

 private:
  QOffscreenSurface surface_;
  Worker worker_;
};

}  // namespace blobscope::ui
