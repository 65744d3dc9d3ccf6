#pragma once

#include "engine/io/read.hpp"

namespace blobscope::io {

/// Reads an image that supplies intensities, stored on the grid of the labeled one. A spacing and unit that
/// `labeled_options` corrects hold for both. Every Error names the path and the cause.
Source read_intensity_image(const std::filesystem::path& path, ReadOptions options, const Image& labeled,
                            const ReadOptions& labeled_options);

class OpenImage;

/// Its two steps. The first needs none of the labeled image's voxels.
std::unique_ptr<OpenImage> open_intensity_image(const std::filesystem::path& path, ReadOptions options,
                                                const Image& labeled, const ReadOptions& labeled_options);
Source read_on_grid(OpenImage& image, const Image& labeled);

/// Adds the files behind `other` to those that no export of `source` replaces.
void protect_files(Source& source, const Source& other);

}  // namespace blobscope::io
