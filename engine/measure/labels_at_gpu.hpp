#pragma once

#include <cstdint>
#include <span>

namespace blobscope::cuda {

/// Sets `found[i]` to `labels[voxels[i]]`. Only the labels lie in device memory.
void gather(const std::uint32_t* labels, std::span<const std::uint64_t> voxels,
            std::span<std::uint32_t> found);

}  // namespace blobscope::cuda
