#pragma once

#include <memory>

#include "engine/core/image.hpp"

namespace blobscope {

/// `image`, with its voxels stored in the order of `grid`'s. The two must have their voxels in the same
/// places, although their axes may be flipped or swapped. Where either is uncalibrated, only their shapes are
/// compared. Throws Error if they differ; nothing is ever interpolated.
std::shared_ptr<Image> on_grid_of(const Image& grid, std::shared_ptr<Image> image);
/// Whether that would make a copy. It looks at no voxels, and throws likewise.
bool needs_turning(const Image& grid, const Image& image);

}  // namespace blobscope
