#include "engine/io/intensity_image.hpp"

#include "engine/io/open_image.hpp"
#include "engine/io/support/naming_errors.hpp"
#include "engine/measure/regrid.hpp"

namespace blobscope::io {

std::unique_ptr<OpenImage> open_intensity_image(const std::filesystem::path& path, ReadOptions options,
                                                const Image& labeled, const ReadOptions& labeled_options) {
  options.stack = std::filesystem::is_directory(path) && labeled.shape().dimensions() == 3;
  if (describe_image(path, options).geometry.unit) {
    options.spacing = labeled_options.spacing;
    options.unit = labeled_options.unit;
  }
  return std::make_unique<OpenImage>(path, options);
}

Source read_intensity_image(const std::filesystem::path& path, ReadOptions options, const Image& labeled,
                            const ReadOptions& labeled_options) {
  return read_on_grid(*open_intensity_image(path, std::move(options), labeled, labeled_options), labeled);
}

Source read_on_grid(OpenImage& image, const Image& labeled) {
  Source source = image.read_whole();
  source.image = naming_errors(source.path, [&] { return on_grid_of(labeled, source.image); });
  return source;
}

void protect_files(Source& source, const Source& other) {
  source.files.push_back(other.path);
  source.files.insert(source.files.end(), other.files.begin(), other.files.end());
}

}  // namespace blobscope::io
