#pragma once

#include <atomic>
#include <cstdint>
#include <optional>

#include "engine/io/support/input_file.hpp"

namespace blobscope::io {

/// The first bit, between these bytes of the file, with a valid header of a deflate block that has its own
/// Huffman codes and is not the last. Now and then that is chance, and no block starts there.
std::optional<std::uint64_t> find_block(const InputFile& file, std::uint64_t first, std::uint64_t end,
                                        const std::atomic<bool>& give_up);

}  // namespace blobscope::io
