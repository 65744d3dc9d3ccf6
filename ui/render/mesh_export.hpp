#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "engine/core/progress.hpp"
#include "engine/io/read.hpp"
#include "engine/pipeline/result.hpp"

namespace blobscope::ui {

/// Writes the closed surface around these rising labels, in world coordinates, as binary .stl or .ply. It
/// runs halfway between their voxels and the others. As with every export, a failure leaves an existing file
/// whole.
void write_mesh(const std::filesystem::path& path, const io::Source& source, const Result& result,
                const std::vector<std::uint32_t>& labels, const Progress& progress);

}  // namespace blobscope::ui
