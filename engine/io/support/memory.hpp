#pragma once

#include <cstdint>

namespace blobscope::io {

/// In bytes: the machine's memory, or its container's.
std::uint64_t installed_memory();
/// The part of it that this process has or can get without swapping.
std::uint64_t available_memory();
/// What this process has now.
std::uint64_t resident_memory();

/// Throws Error if this many bytes are more than is installed.
void require_memory(std::uint64_t bytes);

}  // namespace blobscope::io
