#pragma once

#include <cstddef>
#include <span>

namespace blobscope::cuda {

/// Copies from device memory on a cudaStream_t, and waits.
void download(const void* from, std::span<std::byte> bytes, void* stream = nullptr);

}  // namespace blobscope::cuda
