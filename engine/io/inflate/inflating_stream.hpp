#pragma once

#include "engine/io/support/byte_stream.hpp"

namespace blobscope::io {

/// As `open_stream`, for packed data.
std::unique_ptr<ByteStream> open_inflating_stream(const std::filesystem::path& path, std::uint64_t offset,
                                                  Packing packing);

}  // namespace blobscope::io
