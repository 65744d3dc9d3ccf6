#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/pipeline/label_volume.hpp"

namespace blobscope {

/// The labels at these linear indices. Labels on a GPU are read in one trip.
std::vector<std::uint32_t> labels_at(const LabelVolume& labels, std::span<const std::uint64_t> voxels);

}  // namespace blobscope
