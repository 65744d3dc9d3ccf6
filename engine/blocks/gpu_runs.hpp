#pragma once

#include "engine/blocks/runs.hpp"
#include "engine/core/device_buffer.hpp"

namespace blobscope::cuda {

/// As `blocks::pack_runs`, for any number of chunks in device memory, and waits. The runs' labels of all
/// chunks follow each other.
void pack_runs(std::span<std::uint32_t> labels, blocks::Word* starts, DeviceBuffer& scratch, void* stream);

}  // namespace blobscope::cuda
