#pragma once

#include <array>
#include <string>

#include "engine/core/geometry.hpp"

namespace blobscope {

/// For each of the patient's axes R, A and S, the voxel axis that runs most nearly along it, either way.
std::array<int, 3> nearest_axes(const Geometry& geometry);

/// The side of the patient that each voxel axis points to most, such as "LPS".
std::string orientation_of(const Geometry& geometry);

}  // namespace blobscope
