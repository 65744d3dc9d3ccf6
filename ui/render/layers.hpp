#pragma once

#include "ui/model/workspace.hpp"
#include "ui/render/image_texture.hpp"
#include "ui/render/label_texture.hpp"

namespace blobscope::ui {

/// An image and its labels on the GPU. Slices and the 3D view read the same ones.
struct Layers {
  Layers(const Image& source, const Grid& grid) : labels(grid), image(source, grid) {}

  /// Whether they are complete, and of the newest labeling.
  bool are_current(const Document& document) const {
    return image.is_loaded() && labels.serial() == document.labeling().serial;
  }

  void bind(Program& program) const {
    program.bind();
    labels.bind();
    image.bind();
    program.set("grid_size", labels.grid().size());
    program.set("wrap", Voxel{-1, -1, -1});
  }

  /// Binds the program and the textures, and sets the uniforms of common.glsl.
  void apply(Program& program, const Workspace& workspace) const {
    const Look& look = workspace.appearance.look();
    const bool any_selected = !workspace.selection.is_empty();
    bind(program);
    image.apply(program, look.window);
    program.setUniformValue("any_selected", any_selected);
    program.setUniformValue("isolate", any_selected && look.isolate);
  }

  LabelTexture labels;
  ImageTexture image;
};

}  // namespace blobscope::ui
