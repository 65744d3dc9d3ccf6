#pragma once

#include "ui/render/gl.hpp"

namespace blobscope::ui {

/// All the shaders, which serve every image.
struct Programs {
  Program flat_cells{"slice.comp", {"FLAT"}};
  Program deep_cells{"slice.comp"};
  Program show_cells{"slice.frag"};
  Program find_bricks{"bricks.comp"};
  Program cast_rays{"rays.comp"};
  Program show_picture{"picture.frag"};
};

}  // namespace blobscope::ui
