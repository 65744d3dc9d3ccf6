#pragma once

#include <span>

namespace blobscope::io {

struct Format;
struct Writer;

// In the order of the two lists in CMakeLists.txt.

std::span<const Format* const> all_formats();
std::span<const Writer* const> all_writers();

}  // namespace blobscope::io
