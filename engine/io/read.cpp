#include "engine/io/read.hpp"

#include "engine/io/open_image.hpp"

namespace blobscope::io {

Source read_image(const std::filesystem::path& path, const ReadOptions& options) {
  return OpenImage(path, options).read_whole();
}

Description describe_image(const std::filesystem::path& path, const ReadOptions& options) {
  return OpenImage(path, options, OpenChoice::take_first).description();
}

}  // namespace blobscope::io
